text: Never indent with tabs.

text: Always indent with tabs.

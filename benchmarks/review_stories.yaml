# Model-written stories for two real applications: what each is for, its handlers, and the files of its tests.
linkding:
  repository: github.com/sissbruecker/linkding
  last: 7333b28
  commits: 30
  stories:
    browse:
      want: browse and search my bookmarks
      code: {bookmarks/views/bookmarks.py: [index, archived, shared]}
      paths: [bookmarks/templates/bookmarks/, bookmarks/frontend/]
      tests: [bookmarks/tests/test_bookmark_*d_view.py, bookmarks/tests/test_bookmark_index_view.py, bookmarks/tests/test_bookmarks_list_template.py]
    save:
      want: save a link with its title, notes and tags
      code: {bookmarks/views/bookmarks.py: [new, edit]}
      tests: [bookmarks/tests/test_bookmark_new_view.py, bookmarks/tests/test_bookmark_edit_view.py]
    bulk-edit:
      want: archive, tag or delete many bookmarks at once
      code: {bookmarks/views/bookmarks.py: [index_action, archived_action, shared_action]}
      tests: [bookmarks/tests/test_bookmark_action_view.py]
    snapshots:
      want: keep and read a copy of a page
      code: {bookmarks/views/assets.py: [view, read]}
      paths: [bookmarks/services/assets.py]
      tests: [bookmarks/tests/test_bookmark_asset_view.py, bookmarks/tests/test_assets_service.py]
    bundles:
      want: save a search as a bundle
      code: {bookmarks/views/bundles.py: [index, action, new, edit, preview]}
      paths: [bookmarks/templates/bundles/]
      tests: [bookmarks/tests/test_bundles_*_view.py]
    tags:
      want: add, rename and merge tags
      code: {bookmarks/views/tags.py: [tags_index, tag_new, tag_edit, tag_merge]}
      paths: [bookmarks/templates/tags/]
      tests: [bookmarks/tests/test_tags_*_view.py]
    settings:
      want: change how the application looks and behaves
      code: {bookmarks/views/settings.py: [general, update, integrations]}
      paths: [bookmarks/templates/settings/]
      tests: [bookmarks/tests/test_settings_general_view.py, bookmarks/tests/test_settings_integrations_view.py]
    import-export:
      want: move my bookmarks in and out as HTML
      code: {bookmarks/views/settings.py: [bookmark_import, bookmark_export]}
      tests: [bookmarks/tests/test_importer.py, bookmarks/tests/test_exporter.py]
    api:
      want: manage my bookmarks from other programs
      paths: [bookmarks/api/]
      tests: [bookmarks/tests/test_*_api.py]
    sign-in:
      want: sign in with a password or through my provider
      paths: [bookmarks/views/auth.py, bookmarks/templates/registration/]
      tests: [bookmarks/tests/test_login_view.py, bookmarks/tests/test_oidc_support.py]
healthchecks:
  repository: github.com/healthchecks/healthchecks
  last: 29b5ec2510
  commits: 30
  stories:
    ping:
      want: report that my job ran
      code: {hc/api/views.py: [ping, ping_by_slug]}
      tests: [hc/api/tests/test_ping.py, hc/api/tests/test_ping_by_slug.py]
    list-checks:
      want: see all my checks and add one
      code: {hc/front/views.py: [checks, status, add_check, copy]}
      paths: [templates/front/checks*.html]
      tests: [hc/front/tests/test_my_checks.py, hc/front/tests/test_add_check.py, hc/front/tests/test_copy.py]
    edit-check:
      want: change a check's name, schedule and filters
      code: {hc/front/views.py: [update_name, update_timeout, filtering_rules]}
      tests: [hc/front/tests/test_update_name.py, hc/front/tests/test_update_timeout.py, hc/front/tests/test_filtering_rules.py]
    pause:
      want: pause a check, resume it and clear its events
      code: {hc/front/views.py: [pause, resume, clear_events], hc/api/views.py: [pause, resume]}
      tests: [hc/*/tests/test_pause.py, hc/*/tests/test_resume.py, hc/front/tests/test_clear_events.py]
    transfer:
      want: move a check to another project
      code: {hc/front/views.py: [transfer]}
      tests: [hc/front/tests/test_transfer.py]
    api:
      want: manage my checks from other programs
      code: {hc/api/views.py: [checks, single]}
      tests: [hc/api/tests/test_*e_check.py, hc/api/tests/test_list_checks.py]
    bounces:
      want: stop email to an address that bounces
      code: {hc/api/views.py: [bounces]}
      tests: [hc/api/tests/test_bounces.py]
    slack:
      want: be told in Slack when a check is down
      paths: [hc/integrations/slack/, "!hc/integrations/slack/tests/"]
      tests: [hc/integrations/slack/tests/test_*.py]
    webhook:
      want: have my address called when a check is down
      paths: [hc/integrations/webhook/, "!hc/integrations/webhook/tests/"]
      tests: [hc/integrations/webhook/tests/test_*.py]
    sign-in:
      want: sign up and sign in
      code: {hc/accounts/views.py: [login, signup, check_token]}
      tests: [hc/accounts/tests/test_login.py, hc/accounts/tests/test_signup.py]

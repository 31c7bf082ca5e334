# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: The owner of a repository sees what a branch did to the intent, without reading its code
stories:
  - id: review
    as: owner who reads pull requests
    want: one screen that shows what needs a look, how the records and surfaces changed, and each story's changed code and tests
    so_that: I notice a promise that was bent, or a feature that nobody asked for

language: python
surfaces:
  - kind: program
    statement: 'if __name__ == .__main__.'
    default_path: '{file}'
support:
  - files: [noxfile.py, setup.py, hatch_build.py, '**/docs/conf.py', '**/doc/conf.py']
examples:
  - files:
      tools/export.py: |
        import sys

        def main(): ...

        if __name__ == "__main__":
            sys.exit(main())
      noxfile.py: |
        def lint(session): ...
    surfaces: [program tools/export.py -> main]
    support: [lint]

language: python
surfaces:
  - kind: program
    statement: 'if __name__ == .__main__.'
    default_path: '{file}'
support:
  - files: [noxfile.py, setup.py, hatch_build.py, gunicorn.conf.py, gunicorn_conf.py, '**/docs/conf.py', '**/doc/conf.py']
  # An Alembic revision that imports nothing, as a merge does.
  - definition: (?:up|down)grade
    where: {file: '(?m)^down_revision\b'}
  # Callbacks of Flask's extensions, SQLAlchemy and pluggy.
  - decorator: [user_loader, request_loader, unauthorized_handler, user_lookup_loader, user_identity_loader,
      token_in_blocklist_loader, listens_for, hookimpl]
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

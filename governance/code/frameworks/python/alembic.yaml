language: python
imports: [alembic]
manifests: {alembic.ini: ''}
support:
  - definition: '(?:schema_|data_)?(?:up|down)grades?(?:_\w+)?'
  - files: ['**/versions/*.py', env.py]
    exports: [upgrade, downgrade]
examples:
  - files:
      migrations/versions/1a2b_add_due_date.py: |
        from alembic import op

        def upgrade(): ...
        def downgrade(): ...
        def unused(): ...
    support: [upgrade, downgrade]

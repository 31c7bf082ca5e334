language: python
imports: [huey, dramatiq, django_rq, rq, django.tasks, django_tasks, background_task]
surfaces:
  - kind: job
    decorator: [task, db_task, periodic_task, db_periodic_task, actor, job, background]
    default_path: '{name}'
  - kind: job
    decorator: [task, periodic_task]
    on_router: true
    default_path: '{name}'
routers:
  - call: [RedisHuey, SqliteHuey]
router_names: (?i)huey
examples:
  - files:
      tasks.py: |
        import dramatiq
        from huey.contrib.djhuey import HUEY as huey, db_task

        @dramatiq.actor
        def resize(): ...

        @db_task()
        def mail(): ...

        @huey.task()
        def close(): ...
    surfaces: [job resize -> resize, job mail -> mail, job close -> close]

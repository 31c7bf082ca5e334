language: python
imports: [celery]
manifests:
  pyproject.toml: &celery '(?i)\bcelery\b'
  requirements*.txt: *celery
  requirements/*.txt: *celery
router_names: '\w*(?:app|celery)'
routers:
  - call: Celery
mounts:
  - entry: schedule
    children: task
  - call: add_periodic_task
    on_router: true
    children: 1
surfaces:
  - kind: job
    decorator: [shared_task, periodic_task]
    path: name
    default_path: '{name}'
  - kind: job
    decorator: task
    on_router: true
    path: name
    default_path: '{name}'
support:
  - decorator: connect
  - decorator: connect
    on_router: true
examples:
  - files:
      shop/celery.py: |
        from celery import Celery
        from celery.signals import task_failure

        app = Celery("shop")
        app.conf.beat_schedule = {"nightly": {"task": "shop.tasks.close_orders", "schedule": 3600}}

        @task_failure.connect
        def failed(**details): ...
      shop/tasks.py: |
        from celery import shared_task
        from shop.celery import app

        @shared_task
        def close_orders(): ...

        @app.task(name="mail.receipt")
        def send_receipt(): ...
    surfaces:
      - job close_orders -> close_orders
      - job mail.receipt -> send_receipt
    support: [failed]

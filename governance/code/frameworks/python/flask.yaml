language: python
imports: [flask, quart, flask_restful, flask_restx, flask_smorest]
manifests:
  pyproject.toml: &flask '(?i)\b(?:flask|quart)\b'
  requirements*.txt: *flask
  requirements/*.txt: *flask
router_names: '(?i)\w*(?:app|api|bp|blueprint|routes|views|ns|namespace|cli)'
program: flask
trailing_slash: true
routers:
  - call: [Blueprint, Flask, Quart, Namespace]
    type: [Blueprint, Flask, Quart]
    path: [url_prefix, prefix, path]
  - call: Api
    parent: [0, app]
    path: prefix
  - call: namespace
    on_router: true
    path: [path, 0]
mounts:
  - call: [register_blueprint, add_namespace]
    on_router: true
    path: [url_prefix, path, 1]
    replaces: true
    children: [0, blueprint]
surfaces:
  - kind: route
    decorator: route
    target: class
    on_router: true
    path: [0, rule]
  - kind: route
    decorator: route
    on_router: true
    path: [0, rule]
    method: methods
    default_method: GET
  - kind: route
    decorator: [get, post, put, patch, delete, websocket]
    on_router: true
    path: [0, rule]
    method: callee
  - kind: route
    call: add_url_rule
    on_router: true
    path: [0, rule]
    method: methods
    handler: [view_func, 2]
  - kind: route
    call: add_resource
    on_router: true
    path: 1
    handler: 0
  - kind: command
    decorator: command
    on_router: true
    where: {self: '\w\.cli\.command'}
    path: [0, name]
    default_path: '{name}'
    rename: [{from: _, to: '-'}]
support:
  - decorator: [errorhandler, app_errorhandler, before_request, before_app_request, after_request, after_app_request,
      teardown_request, teardown_appcontext, context_processor, app_context_processor, template_filter,
      app_template_filter, template_global, app_template_global, url_value_preprocessor, shell_context_processor]
    on_router: true
  - call: register_error_handler
    on_router: true
    code: 1
examples:
  - files:
      shop/__init__.py: |
        from flask import Flask
        from shop.orders import orders, Order

        def create_app():
            app = Flask(__name__)
            app.register_blueprint(orders, url_prefix="/orders")
            app.add_url_rule("/order", view_func=Order.as_view("order"))

            @app.get("/health")
            def health(): ...

            @app.errorhandler(404)
            def missing(error): ...
            return app
      shop/orders.py: |
        from flask import Blueprint

        orders = Blueprint("orders", __name__, url_prefix="/replaced")

        @orders.route("/<int:id>", methods=["GET", "POST"])
        def order(id): ...

        class Order: ...
    surfaces:
      - route GET /health -> create_app.health
      - route /order -> Order
      - route GET /orders/<int:id> -> order
      - route POST /orders/<int:id> -> order
    support: [create_app.missing]

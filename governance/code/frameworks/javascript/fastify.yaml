language: javascript
imports: [fastify]
manifests: {package.json: '"fastify"\s*:'}
router_names: '(?i)\w*(?:app|fastify|instance|server)'
controllers: '\w+Controller'
# As @fastify/autoload mounts them.
prefixes: {'**/routes/': '{folder}'}
routers:
  - call: default
    type: FastifyInstance
mounts:
  - call: register
    on_router: true
    path: prefix
    children: 0
surfaces:
  - kind: route
    call: [get, post, put, patch, delete, head, options, all]
    on_router: true
    path: 0
    method: callee
    handler: [handler, -1.handler, -1]
  - kind: route
    call: route
    on_router: true
    path: [url, path, 0.url]
    method: [method, 0.method]
    handler: [handler, 0.handler]
support:
  - call: [addHook, setErrorHandler, setNotFoundHandler]
    on_router: true
    code: '*'
  - files: ['**/plugins/*', autohooks.*, .autohooks.*]
    exports: default
examples:
  - files:
      app.ts: |
        import Fastify from "fastify";
        import orders from "./orders";

        const app = Fastify();
        function onError(error) {}
        app.setErrorHandler(onError);
        app.register(orders, { prefix: "/orders" });
        app.route({ method: ["GET", "HEAD"], url: "/health", handler: async () => "ok" });
      orders.ts: |
        async function read(request) {}

        export default async function orders(scope) {
          scope.get("/:id", { schema: {} }, read);
        }
    surfaces:
      - route GET /health
      - route HEAD /health
      - route GET /orders/:id -> read
    support: [onError]

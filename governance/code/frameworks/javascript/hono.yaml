language: javascript
imports: [hono, '@hono/zod-openapi']
manifests: {package.json: '"hono"\s*:'}
router_names: '(?i)\w*(?:app|router|routes?)'
routers:
  - call: [Hono, OpenAPIHono]
    type: [Hono, OpenAPIHono]
  - call: basePath
    on_router: true
    path: 0
mounts:
  - call: route
    on_router: true
    path: 0
    children: 1
surfaces:
  - kind: route
    call: [get, post, put, patch, delete, options, all]
    on_router: true
    path: 0
    method: callee
    handler: -1
  - kind: route
    call: 'on'
    on_router: true
    where: {2: .}
    path: 1
    method: 0
    handler: -1
  - kind: route
    call: openapi
    on_router: true
    path: 0.path
    method: 0.method
    handler: 1
support:
  - call: [use, onError, notFound]
    on_router: true
    code: '*'
examples:
  - files:
      app.ts: |
        import { Hono } from "hono";
        import { orders } from "./orders";

        const app = new Hono().basePath("/api");
        app.route("/orders", orders);
        app.on("PUT", "/settings", (c) => c.get("user"));
        export default app;
      orders.ts: |
        import { Hono } from "hono";

        const create = (c) => c.json({});
        export const orders = new Hono()
          .get("/:id", (c) => c.json({}))
          .post("/", create);
    surfaces:
      - route PUT /api/settings
      - route GET /api/orders/:id
      - route POST /api/orders -> create

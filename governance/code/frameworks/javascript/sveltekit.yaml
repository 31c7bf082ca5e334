language: javascript
manifests: {package.json: '"@sveltejs/kit"\s*:'}
surfaces:
  - kind: page
    files: [+page.svelte, +page@*.svelte]
    rename: &path
      - {from: '^.*?routes/|/?\+[^/]*$'}
      - {from: '(?:^|/)\([^/]*\)(?=/|$)'}
  - kind: route
    files: [+server.*]
    exports: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, fallback]
    rename: *path
support:
  - files: [+layout.svelte, +layout@*.svelte, +error.svelte]
  - files: [+page.js, +page.ts, +page.server.*, +layout.js, +layout.ts, +layout.server.*, src/hooks.*, src/params/,
      src/service-worker.*]
    exports: '*'
examples:
  - files:
      package.json: '{"devDependencies": {"@sveltejs/kit": "2"}}'
      src/routes/(shop)/orders/[id]/+page.svelte: <h1>Order</h1>
      src/routes/(shop)/orders/[id]/+page.server.ts: export function load() {}
      src/routes/api/orders/+server.ts: export function GET() {}
      src/hooks.server.ts: export const handle = async () => {};
    surfaces:
      - page /orders/[id]
      - route GET /api/orders -> GET
    support: [load, handle]

language: javascript
manifests:
  package.json: '"nuxt"\s*:'
  nuxt.config.ts: ''
  nuxt.config.js: ''
surfaces:
  - kind: page
    files: ['pages/**/*.vue', 'app/pages/**/*.vue', 'src/pages/**/*.vue']
    rename:
      - {from: '^(?:app/|src/)?pages/|\.vue$'}
      - {from: '(?:^|/)(?:index$|\([^/]*\)(?=/))'}
  - kind: route
    files: [server/api/, server/routes/]
    exports: default
    rename:
      - {from: '^server(?:/routes)?|\.\w+$'}
      - {from: '^(.*)\.(get|post|put|patch|delete|head|options)$', to: '\2 \1'}
      - {from: '(?<=/)index$'}
  - kind: job
    files: [server/tasks/]
    exports: default
    rename: [{from: '^server/tasks/|\.\w+$'}]
support:
  # Nuxt imports what is in components/, composables/ and utils/ for every file, so no import shows their use.
  - files: [/app.vue, /error.vue, /layouts/, /middleware/, /plugins/, /components/, /composables/, /utils/, /stores/,
      app/app.vue, app/error.vue, app/layouts/, app/middleware/, app/plugins/, app/components/, app/composables/,
      app/utils/, app/stores/, server/middleware/, server/plugins/, server/utils/, shared/utils/]
examples:
  - files:
      package.json: '{"dependencies": {"nuxt": "4"}}'
      app/pages/orders/[id].vue: <template><h1>Order</h1></template>
      app/composables/cart.ts: export function useCart() {}
      server/api/orders/index.post.ts: export default defineEventHandler(() => {});
    surfaces:
      - page /orders/[id]
      - route POST /api/orders
    support: [useCart]

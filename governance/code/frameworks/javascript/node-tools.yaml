language: javascript
support:
  - files: ['*.config.js', '*.config.cjs', '*.config.mjs', '*.config.ts', '*.config.cts', '*.config.mts', '.*rc.js',
      '.*rc.cjs', '.*rc.mjs', .storybook/, gulpfile.*, knexfile.*]
    exports: '*'
  - files: ['**/migrations/*', '**/seeds/*', '**/seeders/*']
    exports: [up, down, seed, default]
  - files: ['**/prisma/seed.*']
    exports: default
  # A harness such as promptfoo loads these by their paths. Deeper down, `evals` may be a feature of the product.
  - files: [/evals/]
    exports: '*'
  - base: MigrationInterface
examples:
  - files:
      vite.config.ts: export default function settings() {}
      evals/letters/assertions.ts: export function assertPolite() {}
      src/evals/score.ts: export function score() {}
      db/migrations/001_orders.js: |
        exports.up = function (knex) {};
        exports.down = function (knex) {};
    support: [settings, assertPolite, up, down]

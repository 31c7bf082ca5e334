language: javascript
support:
  - files: ['*.config.js', '*.config.cjs', '*.config.mjs', '*.config.ts', '*.config.cts', '*.config.mts', '.*rc.js',
      '.*rc.cjs', '.*rc.mjs', .storybook/, gulpfile.*, knexfile.*]
    exports: '*'
  - files: ['**/migrations/*', '**/seeds/*', '**/seeders/*']
    exports: [up, down, seed, default]
  - files: ['**/prisma/seed.*']
    exports: default
  - base: MigrationInterface
examples:
  - files:
      vite.config.ts: export default function settings() {}
      db/migrations/001_orders.js: |
        exports.up = function (knex) {};
        exports.down = function (knex) {};
    support: [settings, up, down]

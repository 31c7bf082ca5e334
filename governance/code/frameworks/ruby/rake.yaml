language: ruby
program: rake
rename: [{from: '(?<!^rake) ', to: ':'}]
routers:
  - call: namespace
    path: 0
surfaces:
  - kind: command
    call: task
    files: ['*.rake']
    path: [first_key, 0]
    handler: -1
examples:
  - files:
      lib/tasks/orders.rake: |
        namespace :orders do
          task close: :environment do
          end
          task :export do
          end
          task all: [:close, :export]
        end
    surfaces: ['command rake orders:close', 'command rake orders:export']

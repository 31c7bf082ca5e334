language: ruby
imports: ['Rails.application', 'ActiveRecord::Migration']
manifests:
  Gemfile: '["'']rail(?:s|ties)["'']'
  config/routes.rb: ''
  config/application.rb: Rails
controllers: '\w+Controller'
# The routes file, where the blocks around a route decide its path and its controller.
reader: rails
surfaces:
  - kind: job
    base: 'ApplicationJob|ActiveJob::Base|Sidekiq::(?:Job|Worker)'
    unless: {heading: 'class ApplicationJob'}
    default_path: '{name}'
support:
  - base: 'ActiveRecord::Migration'
  - files: [/db/, /config/, app/helpers/, app/admin/, app/dashboards/, app/policies/, app/validators/, app/middleware/,
      app/channels/application_cable/, application_controller.rb, application_record.rb, application_job.rb,
      application_mailer.rb, lib/middleware/, lib/generators/]
examples:
  - files:
      config/routes.rb: |
        Rails.application.routes.draw do
          root "orders#index"
          get "/old", to: redirect("/")
          resources :orders do
            post :refund, on: :member
            resources :lines, only: [:destroy]
          end
          namespace :admin do
            get "stats" => "reports#stats"
          end
        end
      app/controllers/orders_controller.rb: |
        class OrdersController < ApplicationController
          def index; end
          def refund; end
        end
      app/controllers/lines_controller.rb: |
        class LinesController < ApplicationController
          def destroy; end
        end
      app/controllers/admin/reports_controller.rb: |
        module Admin
          class ReportsController < ApplicationController
            def stats; end
          end
        end
      app/jobs/close_orders_job.rb: |
        class CloseOrdersJob < ApplicationJob
        end
      db/migrate/20260101_add_orders.rb: |
        class AddOrders < ActiveRecord::Migration[8.0]
        end
    surfaces:
      - route GET / -> OrdersController.index
      - route GET /orders -> OrdersController.index
      - route POST /orders/:id/refund -> OrdersController.refund
      - route DELETE /orders/:order_id/lines/:id -> LinesController.destroy
      - route GET /admin/stats -> ReportsController.stats
      - job CloseOrdersJob -> CloseOrdersJob
    support: [AddOrders]

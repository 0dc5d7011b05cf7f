# twice.no_gaps is on models that nothing reads: a failed test makes `dbt build` skip what comes after it.
# `audit` runs a model's tests before its rows are published. Where the SQL sets meta.twice, that replaces the one here.
models:
  - name: order_events
    description: One row per order event, as it was first delivered.
    data_tests:
      - twice.idempotent
    columns:
      - name: event_id
        description: The key.
        data_tests: [unique]
      - name: order_id
        description: The order that the event describes.
      - name: order_version
        description: Rises by one with each change to the order.
      - name: customer_id
        description: NULL for a guest.
      - name: order_date
        description: The order's date in this version.
      - name: status
        description: The order's status in this version.
      - name: amount
        description: The order's price.
      - name: is_deleted
        description: True if this version withdraws the order.
      - name: received_at
        description: When the event first arrived, in UTC.

  - name: orders
    description: One row per order that is not deleted, in its highest version.
    data_tests:
      - twice.idempotent
      - twice.order_independent:
          arguments:
            pieces: 3
      - twice.matches_full_refresh
    columns:
      - name: order_id
        description: The key.
        data_tests: [unique, not_null]
      - name: order_version
        description: The highest version that has arrived, whatever the order of arrival.
      - name: customer_id
        description: NULL for a guest. The customer may since have left.
      - name: order_date
        description: The day that the sale counts towards.
        data_tests: [not_null]
      - name: status
        description: Placed, shipped or refunded.
        data_tests:
          - accepted_values:
              arguments:
                values: [placed, shipped, refunded]
      - name: amount
        description: The order's price.
      - name: is_deleted
        description: Never true here, since a deleted order leaves the table.
      - name: received_at
        description: When this version last arrived, in UTC.

  - name: customers
    description: One row per customer who has not left, as last updated.
    data_tests:
      - twice.idempotent
      - twice.no_gaps
    columns:
      - name: customer_id
        description: The key.
        data_tests: [unique]
      - name: city
        description: Where the customer lives.
      - name: updated_at
        description: When the latest change was made, in UTC.
      - name: is_deleted
        description: Never true here, since a customer who left leaves the table.
      - name: received_at
        description: When the latest change last arrived, in UTC.

  - name: customer_history
    description: One row for each city that a customer has lived in, and for how long.
    data_tests:
      - twice.idempotent
    columns:
      - name: customer_id
        description: With valid_from, the key.
      - name: city
        description: Where the customer lived.
      - name: updated_at
        description: When the change was made, in UTC.
      - name: is_deleted
        description: Never true here, since leaving only ends the last version.
      - name: received_at
        description: When the change last arrived, in UTC.
      - name: valid_from
        description: The same as updated_at. twice adds it.
        data_tests: [not_null]
      - name: valid_to
        description: When the customer moved or left; NULL until then. twice adds it.

  - name: payments
    description: One row per payment, however often it was delivered.
    data_tests:
      - twice.idempotent
    columns:
      - name: invoice_id
        description: With instalment, the key.
      - name: instalment
        description: 1, 2 or 3; NULL if the invoice is paid at once. In the key, NULL equals NULL.
      - name: account_id
        description: The store-credit account.
        data_tests: [not_null]
      - name: kind
        description: A top-up or a charge.
      - name: amount
        description: The change to the balance, so negative for a charge.
      - name: received_at
        description: When the payment first arrived, in UTC.

  - name: account_balances
    description: One row per store-credit account. It has no window; each run sums all payments.
    config:
      meta: {twice: {audit: true}}
    data_tests:
      - twice.idempotent
    columns:
      - name: account_id
        description: The key.
        data_tests: [unique]
      - name: payment_count
        description: Top-ups and charges, each counted once.
      - name: balance
        description: Top-ups less charges.
        data_tests: [not_null]

  - name: daily_balances
    description: One row per account and day with payments. Each day starts from the balance stored before it.
    config:
      meta: {twice: {audit: true}}
    data_tests:
      - twice.idempotent
      - twice.matches_full_refresh
    columns:
      - name: account_id
        description: With balance_date, the key.
      - name: balance_date
        description: The day on which the payments arrived, in UTC.
      - name: balance
        description: Top-ups less charges, at the end of that day.
        data_tests: [not_null]

  - name: daily_sales
    description: One row per day that has orders. A late refund, delete or change of date corrects the old day.
    config:
      meta: {twice: {audit: true}}
    data_tests:
      - twice.idempotent
      - twice.matches_full_refresh
    columns:
      - name: order_date
        description: The day.
        data_tests: [unique]
      - name: order_count
        description: The day's orders, refunded ones included.
      - name: revenue
        description: The price of the day's orders that are not refunded.
        data_tests: [not_null]

  - name: monthly_sales
    description: One row per month that has orders.
    data_tests:
      - twice.idempotent
      - twice.matches_full_refresh
    columns:
      - name: order_month
        description: The month's first day.
        data_tests: [unique]
      - name: order_count
        description: The month's orders, refunded ones included.
      - name: revenue
        description: The price of the month's orders that are not refunded.

  - name: rolling_sales
    description: One row per day that has orders, with the revenue of the week that ends on it.
    config:
      meta: {twice: {audit: true}}
    data_tests:
      - twice.idempotent
      - twice.order_independent:
          arguments:
            pieces: 3
      - twice.matches_full_refresh
      - twice.no_gaps
    columns:
      - name: order_date
        description: The last of the seven days.
        data_tests: [unique]
      - name: revenue_7_days
        description: The revenue of this day and the six calendar days before it.

  - name: city_activity
    description: One row per day and city, with the order events of the customers who now live there.
    config:
      meta: {twice: {audit: true}}
    data_tests:
      - twice.idempotent
    columns:
      - name: event_date
        description: The day on which the events arrived.
      - name: city
        description: Where the customer lives now. It is NULL for one who is unknown or deleted.
      - name: event_count
        description: The number of events.
        data_tests: [not_null]

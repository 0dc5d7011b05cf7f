models:
  - name: stg_order_events
    description: One row per delivery of an order event. An event holds the whole order, and may come more than once.
    columns:
      - name: event_id
        description: The same in every delivery of an event.
        data_tests: [not_null]
      - name: order_id
        description: The order that the event describes.
      - name: order_version
        description: Rises by one with each change to the order.
      - name: customer_id
        description: NULL for a guest.
      - name: order_date
        description: The day that the sale counts towards. A later version may correct it.
      - name: status
        description: Placed, shipped or refunded.
      - name: amount
        description: The order's price.
      - name: is_deleted
        description: True if this version withdraws the order.
      - name: received_at
        description: When this delivery arrived, in UTC.
        data_tests: [not_null]

  - name: stg_customer_events
    description: One row per delivery of a change to a customer.
    columns:
      - name: customer_id
        description: The customer that changed.
        data_tests: [not_null]
      - name: city
        description: Where the customer lives.
      - name: updated_at
        description: When the change was made, in UTC.
      - name: is_deleted
        description: True if the customer left.
      - name: received_at
        description: When this delivery arrived, in UTC.
        data_tests: [not_null]

  - name: stg_payments
    description: One row per delivery of a payment.
    columns:
      - name: invoice_id
        description: The invoice that is paid.
        data_tests: [not_null]
      - name: instalment
        description: 1, 2 or 3; NULL if the invoice is paid at once.
      - name: account_id
        description: The store-credit account.
      - name: kind
        description: A top-up or a charge.
        data_tests:
          - accepted_values:
              arguments:
                values: [top_up, charge]
      - name: amount
        description: The change to the balance, so negative for a charge.
      - name: received_at
        description: When this delivery arrived, in UTC.
        data_tests: [not_null]

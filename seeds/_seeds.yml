# Every type is stated, so that ids keep their leading zeros and money is exact.
seeds:
  - name: raw_order_events
    description: Every delivery of every order event.
    config:
      column_types:
        event_id: varchar
        order_id: varchar
        version: integer
        customer_id: varchar
        order_date: date
        status: varchar
        amount: decimal(12, 2)
        is_deleted: boolean
        received_at: timestamp(6)

  - name: raw_customer_events
    description: Every delivery of every change to a customer.
    config:
      column_types:
        customer_id: varchar
        city: varchar
        updated_at: timestamp(6)
        is_deleted: boolean
        received_at: timestamp(6)

  - name: raw_payments
    description: Every delivery of every payment into or out of a store-credit account.
    config:
      column_types:
        invoice_id: varchar
        instalment: integer
        account_id: varchar
        kind: varchar
        amount: decimal(12, 2)
        received_at: timestamp(6)

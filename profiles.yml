twice:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('TWICE_DUCKDB_PATH', 'shop.duckdb') }}"
      threads: 2
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', '127.0.0.1') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: "{{ env_var('TWICE_SCHEMA', 'shop') }}"
      threads: 2
    trino:
      type: trino
      host: "{{ env_var('TRINO_HOST', '127.0.0.1') }}"
      port: "{{ env_var('TRINO_PORT', '8080') | as_number }}"
      user: "{{ env_var('TRINO_USER', 'twice') }}"
      database: "{{ env_var('TRINO_CATALOG', 'iceberg') }}"
      schema: "{{ env_var('TWICE_SCHEMA', 'shop') }}"
      threads: 3
      prepared_statements_enabled: false  # they make seeds take minutes

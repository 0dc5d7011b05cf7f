sources:
  - name: site
    schema: "{{ target.schema | replace('analytics', 'raw') }}"
    tables:
      - name: page_views
      - name: stock

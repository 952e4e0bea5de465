database:
  host: db.eu.example.com
containers:
  - name: web
    env:
      - name: CITY
        value: Zürich

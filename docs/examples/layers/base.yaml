replicas: 1
account_id: null
database:
  host: localhost
  user: shop
containers:
  - name: web
    image: shop:1.4
    args: [--debug]
    env:
      - name: LOG_LEVEL
        value: debug
      - name: PROFILER
        value: "on"
  - name: proxy
    image: proxy:1.0
    imagePullPolicy: null

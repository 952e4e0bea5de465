replicas: 6
account_id: 9007199254740993
containers:
  - name: proxy
    image: proxy:2.0
    imagePullPolicy: Always
  - name: web
    args: []
    env:
      - name: LOG_LEVEL
        value: warn
      - name: PROFILER
        $patch: delete

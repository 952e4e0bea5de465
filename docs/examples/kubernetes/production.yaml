kind: Deployment
metadata:
  name: shop
spec:
  replicas: 6
  template:
    spec:
      initContainers:
        - name: wait-for-database
          image: busybox
      containers:
        - name: web
          env:
            - name: DATABASE_HOST
              value: db.example.com
---
kind: Service
metadata:
  name: shop-debug
$patch: delete

apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 1
  template:
    spec:
      initContainers:
        - name: migrate
          image: shop:1.4
      containers:
        - name: web
          image: shop:1.4
          env:
            - name: DATABASE_URL
              value: postgres://$(DATABASE_HOST)/shop
---
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  ports:
    - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: shop-debug
spec:
  ports:
    - port: 6060

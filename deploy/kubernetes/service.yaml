apiVersion: v1
kind: Service
metadata:
  name: russian-poker
spec:
  ports:
    - {name: http, port: 80, targetPort: http}

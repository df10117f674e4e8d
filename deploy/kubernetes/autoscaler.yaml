apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: russian-poker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: russian-poker}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}

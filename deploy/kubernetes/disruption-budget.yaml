apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: russian-poker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: russian-poker}

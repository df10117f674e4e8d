apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: russian-poker
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: russian-poker}
  policyTypes: [Ingress, Egress] # The service calls nothing, so no egress is allowed.
  ingress:
    # Give this label to the namespaces of your ingress, table systems and Prometheus.
    - from:
        - namespaceSelector:
            matchLabels: {russian-poker/client: "true"}
      ports:
        - port: 8000

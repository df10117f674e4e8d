apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: russian-poker
labels:
  - pairs: {app.kubernetes.io/name: russian-poker}
    includeSelectors: true
resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml
images:
  # Set newName to wherever you pushed the image.
  - {name: russian-poker, newTag: 2.0.0}
configMapGenerator:
  # The generated name changes with the files, so editing a ruleset rolls the pods.
  - name: russian-poker-rulesets
    files: [rulesets/house.toml]

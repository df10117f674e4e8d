apiVersion: apps/v1
kind: Deployment
metadata:
  name: russian-poker
spec:
  # The autoscaler owns `replicas`.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40 # The pause below, then gunicorn's 30 seconds.
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: russian-poker}
      containers:
        - name: russian-poker
          image: russian-poker
          ports:
            - {name: http, containerPort: 8000}
          env:
            - {name: RUSSIAN_POKER_WORKERS, value: "1"}
            - {name: RUSSIAN_POKER_RULESETS, value: /etc/russian-poker/rulesets}
            - {name: RUSSIAN_POKER_CLIENTS_FILE, value: /etc/russian-poker/clients/clients.toml}
          volumeMounts:
            - {name: rulesets, mountPath: /etc/russian-poker/rulesets, readOnly: true}
            - {name: clients, mountPath: /etc/russian-poker/clients, readOnly: true}
          resources:
            # One worker cannot use more than one core, and a CPU limit would only add latency.
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 512Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # New connections are refused after SIGTERM, so let the endpoints update first.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - name: rulesets
          configMap: {name: russian-poker-rulesets}
        - name: clients
          secret:
            secretName: russian-poker-clients
            items: [{key: clients.toml, path: clients.toml}]

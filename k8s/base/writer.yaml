# One is enough, and it needs no disruption budget: sessions wait in JetStream while it is away.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: writer
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: tourmart-writer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: tourmart-writer }
    spec:
      containers:
        - name: tourmart
          args: [writer, --monitor, '0.0.0.0:9464']
          envFrom:
            - configMapRef: { name: tourmart }
            - secretRef: { name: tourmart-services }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }

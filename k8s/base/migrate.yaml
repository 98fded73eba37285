apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it has to be gone before the next release is applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: { app.kubernetes.io/name: tourmart-migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: tourmart
          args: [migrate]
          envFrom:
            - configMapRef: { name: tourmart }
            - secretRef: { name: tourmart-services }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }

# An overlay supplies the image, the ConfigMap `tourmart` and the Secrets `tourmart-services` and `tourmart-vendors`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - worker.yaml
  - writer.yaml
  - migrate.yaml
  - network-policy.yaml
labels:
  - pairs: { app.kubernetes.io/part-of: tourmart }
    includeTemplates: true
patches:
  - path: pod.patch.yaml
    target: { kind: Deployment }
  - path: pod.patch.yaml
    target: { kind: Job }
  - path: long-lived.patch.yaml
    target: { kind: Deployment }

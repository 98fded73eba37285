apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - temporal.yaml
  - redis.yaml
  - nats.yaml
  - clickhouse.yaml
  - network-policy.yaml
patches:
  - path: server.patch.yaml
    target: { kind: StatefulSet }

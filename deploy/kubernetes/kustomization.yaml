# kubectl apply --kustomize deploy/kubernetes. See docs/fleets.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - fleet.yaml
  - gateway.yaml
configMapGenerator:
  - name: surfd-gateway
    files: [Caddyfile]

# Whose gates a setting is for, in the files and commands of the tools that run
# Kubernetes. The names are facts from each tool's source or documentation.

# What a key is about, once its case, dashes and neutral words are gone:
# kube_apiserver_feature_gates, kubeAPIServer and --kube-apiserver-arg are all "kubeapiserver".
neutralWords: [featuregates, configuration, config, arguments, args, arg, flags, extra, custom, raw,
  options, opts, settings, values, spec, data, contents, content, source, patches, patch, template]
subjects:
  kubeapi: kube-apiserver
  kubeapiserver: kube-apiserver
  kubecontroller: kube-controller-manager
  kubecontrollermanager: kube-controller-manager
  kubescheduler: kube-scheduler
  kubeproxy: kube-proxy
  kubelet: kubelet
  masterkubelet: kubelet
  controlplanekubelet: kubelet
  kubeadm: kubeadm
  etcd: etcd
# Any Helm chart may have these keys, so they count only if the gates are all Kubernetes'.
likelySubjects:
  apiserver: kube-apiserver
  controllermanager: kube-controller-manager
  scheduler: kube-scheduler
  proxy: kube-proxy
# These name no program, so the settings under them may be anyone's.
vagueSubjects: [cluster, kubernetes, k8s, kube, controlplane, master, masters, node, nodes, nodepool, nodegroup, worker, workers,
  global, common, default, defaults, vars, variables, env, configmap, secret, a container]

# A tool's paths lead to the settings of a program. They start at an object of one of its kinds
# (KIND, or KIND.GROUP), or after a path in "under". With neither they start anywhere.
tools:
  - name: Kubernetes
    kinds: [KubeletConfiguration]
    paths: {featureGates: kubelet}
  - name: Kubernetes
    kinds: [KubeProxyConfiguration]
    paths: {featureGates: kube-proxy}

  - name: kubeadm
    kinds: [ClusterConfiguration]
    under: [clusterConfiguration]
    paths:
      featureGates: kubeadm
      apiServer: kube-apiserver
      controllerManager: kube-controller-manager
      scheduler: kube-scheduler
      etcd: etcd

  - name: kind
    kinds: [Cluster.kind.x-k8s.io]
    paths: {featureGates: every component}

  - name: Kubespray
    # A component's own list replaces this one.
    alone: true
    paths: {kube_feature_gates: every component}
  - name: Kubespray
    paths:
      kube_kubeadm_apiserver_extra_args: kube-apiserver
      kube_kubeadm_controller_extra_args: kube-controller-manager
      kube_kubeadm_scheduler_extra_args: kube-scheduler

  - name: k0s
    kinds: [ClusterConfig]
    under: [k0s.config]
    paths:
      spec.featureGates: every component
      spec.api: kube-apiserver
      spec.controllerManager: kube-controller-manager
      spec.scheduler: kube-scheduler
      spec.workerProfiles: kubelet

  - name: Talos
    paths:
      cluster.apiServer: kube-apiserver
      cluster.controllerManager: kube-controller-manager
      cluster.scheduler: kube-scheduler
      cluster.proxy: kube-proxy
  - name: Talos
    kinds: [KubeAPIServerConfig]
    paths: {extraArgs: kube-apiserver}
  - name: Talos
    kinds: [KubeControllerManagerConfig]
    paths: {extraArgs: kube-controller-manager}
  - name: Talos
    kinds: [KubeSchedulerConfig]
    paths: {extraArgs: kube-scheduler}
  - name: Talos
    kinds: [KubeProxyConfig]
    paths: {extraArgs: kube-proxy, config: kube-proxy}
  - name: Talos
    kinds: [KubeletConfig]
    paths: {extraArgs: kubelet, config: kubelet}

  - name: vcluster
    under: [distro.k8s]
    paths:
      apiServer: kube-apiserver
      controllerManager: kube-controller-manager
      scheduler: kube-scheduler

  - name: nodeadm
    kinds: [NodeConfig.node.eks.aws]
    paths: {spec.featureGates: nodeadm}

  - name: minikube
    # A profile's config.json.
    paths: {KubernetesConfig.FeatureGates: minikube}

  - name: OpenShift
    # It has gates of its own in the same lists, and its components ignore a name that they do not know.
    lenient: true
    paths: {customNoUpgrade: every component}
    namesThatAre: {enabled: true, disabled: false}

# These hand their --feature-gates to every component, but for those listed, which go to the program named.
launchers:
  minikube: {IPv6DualStack: kubeadm, PublicKeysECDSA: kubeadm, RootlessControlPlane: kubeadm}

# A JSON patch does not name the kind of object that it is for. The second key of its path may show it, as in /apiServer/extraArgs.
patchedKinds:
  extraArgs: ClusterConfiguration

# These programs are known to have gates of their own.
others: [kubeadm, etcd, nodeadm, k0s]

# The start of a metric's name that only one component has.
metrics:
  apiserver_request_total: kube-apiserver
  node_collector_: kube-controller-manager
  scheduler_pending_pods: kube-scheduler
  kubeproxy_: kube-proxy
  kubelet_: kubelet

# How Kubernetes' versioned_feature_list.yaml differs from the gates that its components take.

# It has the names of Go constants, which for these are not the gates' names.
names:
  CPUCFSQuotaPeriod: CustomCPUCFSQuotaPeriod
  RuntimeClassInImageCriAPI: RuntimeClassInImageCriApi

# It leaves out the gates of client-go.
unlisted: [AtomicFIFO, ClientsAllowCARotation, ClientsAllowCBOR, ClientsAllowTLSCacheGC, ClientsPreferCBOR,
  InOrderInformers, InOrderInformersBatchProcess, InformerResourceVersion, UnlockWhileProcessingFIFO, WatchListClient]

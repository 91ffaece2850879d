# The feature gates of Kubernetes: names, entries, dependencies, KEP numbers and
# removals. These facts come from the source code of the Kubernetes project
# (Copyright The Kubernetes Authors, Apache-2.0): kubernetes, apiserver,
# apiextensions-apiserver, controller-manager, component-base and client-go.
# Some KEP numbers come from its enhancements repository.
#
# Written by `make kubernetes-registry`, which docs/upgrades.md explains.

schemaVersion: 1
releases: ["1.26", "1.27", "1.28", "1.29", "1.30", "1.31", "1.32", "1.33", "1.34", "1.35", "1.36"]
gates:
  - name: APIListChunking
    links:
      - https://kep.k8s.io/365
    specs:
      - {version: "1.8", stage: Alpha, default: false}
      - {version: "1.9", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: APIPriorityAndFairness
    links:
      - https://kep.k8s.io/1040
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: APIResponseCompression
    specs:
      - {version: "1.8", stage: Alpha, default: false}
      - {version: "1.16", stage: Beta, default: true}
  - name: APISelfSubjectReview
    links:
      - https://kep.k8s.io/3325
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: APIServerIdentity
    links:
      - https://kep.k8s.io/1965
      - https://kep.k8s.io/2339
    specs:
      - {version: "1.20", stage: Alpha, default: false}
      - {version: "1.26", stage: Beta, default: true}
  - name: APIServerTracing
    links:
      - https://kep.k8s.io/647
    specs:
      - {version: "1.22", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: APIServingWithRoutine
    specs:
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.31", stage: Alpha, default: false}
  - name: AdmissionWebhookMatchConditions
    links:
      - https://kep.k8s.io/3716
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: AdvancedAuditing
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.28"
  - name: AggregatedDiscoveryEndpoint
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: AggregatedDiscoveryRemoveBetaType
    specs:
      - {version: "1.0", stage: GA, default: false}
      - {version: "1.33", stage: Deprecated, default: true}
      - {version: "1.35", stage: Deprecated, default: true, locked: true}
    absent:
      - {until: "1.33"}
  - name: AllowDNSOnlyNodeCSR
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.31", stage: Deprecated, default: false}
    absent:
      - {until: "1.31"}
  - name: AllowInsecureKubeletCertificateSigningRequests
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.31", stage: Deprecated, default: false}
    absent:
      - {until: "1.31"}
  - name: AllowOverwriteTerminationGracePeriodSeconds
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.32", stage: Deprecated, default: false}
      - {version: "1.35", stage: Deprecated, default: false, locked: true}
    absent:
      - {until: "1.32"}
  - name: AllowParsingUserUIDFromCertAuth
    specs:
      - {version: "1.33", stage: Beta, default: true}
  - name: AllowServiceExternalIPs
    links:
      - https://kep.k8s.io/5707
    specs:
      - {version: "1.0", stage: GA, default: true}
    absent:
      - {until: "1.36"}
  - name: AllowServiceLBStatusOnNonLB
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.29", stage: Deprecated, default: false}
      - {version: "1.32", stage: Deprecated, default: false, locked: true}
    absent:
      - {until: "1.29"}
    removed: "1.35"
  - name: AllowUnsafeMalformedObjectDeletion
    links:
      - https://kep.k8s.io/3926
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: AnonymousAuthConfigurableEndpoints
    links:
      - https://kep.k8s.io/4633
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: AnyVolumeDataSource
    links:
      - https://kep.k8s.io/1495
    specs:
      - {version: "1.18", stage: Alpha, default: false}
      - {version: "1.24", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: AppArmor
    links:
      - https://kep.k8s.io/24
    specs:
      - {version: "1.4", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: AppArmorFields
    specs:
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: AtomicFIFO
    links:
      - https://kep.k8s.io/5647
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: AuthorizeNodeWithSelectors
    links:
      - https://kep.k8s.io/4601
    dependsOn:
      - {name: AuthorizeWithSelectors, since: "1.35"}
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: AuthorizePodWebsocketUpgradeCreatePermission
    links:
      - https://kep.k8s.io/4006
    specs:
      - {version: "1.35", stage: Beta, default: true}
  - name: AuthorizeWithSelectors
    links:
      - https://kep.k8s.io/4601
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: BtreeWatchCache
    specs:
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: CBORServingAndStorage
    links:
      - https://kep.k8s.io/4222
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: CPUManager
    links:
      - https://kep.k8s.io/3570
    specs:
      - {version: "1.8", stage: Alpha, default: false}
      - {version: "1.10", stage: Beta, default: true}
      - {version: "1.26", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: CPUManagerPolicyAlphaOptions
    links:
      - https://kep.k8s.io/2625
      - https://kep.k8s.io/2902
      - https://kep.k8s.io/3327
      - https://kep.k8s.io/4176
      - https://kep.k8s.io/4540
      - https://kep.k8s.io/4800
      - https://kep.k8s.io/6122
    specs:
      - {version: "1.23", stage: Alpha, default: false}
  - name: CPUManagerPolicyBetaOptions
    links:
      - https://kep.k8s.io/2625
      - https://kep.k8s.io/2902
      - https://kep.k8s.io/3327
      - https://kep.k8s.io/4540
      - https://kep.k8s.io/4800
    specs:
      - {version: "1.23", stage: Beta, default: true}
  - name: CPUManagerPolicyOptions
    links:
      - https://kep.k8s.io/2625
      - https://kep.k8s.io/2902
      - https://kep.k8s.io/3327
      - https://kep.k8s.io/4540
      - https://kep.k8s.io/4800
    specs:
      - {version: "1.22", stage: Alpha, default: false}
      - {version: "1.23", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: CRDObservedGenerationTracking
    links:
      - https://kep.k8s.io/4192
    specs:
      - {version: "1.35", stage: Beta, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: CRDValidationRatcheting
    links:
      - https://kep.k8s.io/4008
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: CRIListStreaming
    links:
      - https://kep.k8s.io/5825
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: CSIInlineVolume
    links:
      - https://kep.k8s.io/596
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: CSIMigration
    links:
      - https://kep.k8s.io/625
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: CSIMigrationAWS
    links:
      - https://kep.k8s.io/1487
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: CSIMigrationAzureDisk
    links:
      - https://kep.k8s.io/1490
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: CSIMigrationAzureFile
    links:
      - https://kep.k8s.io/1885
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: CSIMigrationGCE
    links:
      - https://kep.k8s.io/1488
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: CSIMigrationPortworx
    links:
      - https://kep.k8s.io/2589
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.25", stage: Beta, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: CSIMigrationRBD
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.28", stage: Deprecated, default: false}
    removed: "1.31"
  - name: CSIMigrationvSphere
    links:
      - https://kep.k8s.io/1491
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.29"
  - name: CSINodeExpandSecret
    links:
      - https://kep.k8s.io/3171
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: CSIServiceAccountTokenSecrets
    links:
      - https://kep.k8s.io/5538
    specs:
      - {version: "1.35", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: CSIStorageCapacity
    links:
      - https://kep.k8s.io/1472
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: CSIVolumeHealth
    links:
      - https://kep.k8s.io/1432
    specs:
      - {version: "1.21", stage: Alpha, default: false}
  - name: ChangeContainerStatusOnKubeletRestart
    links:
      - https://kep.k8s.io/4781
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.35", stage: Deprecated, default: false}
    absent:
      - {until: "1.35"}
  - name: ClearingNominatedNodeNameAfterBinding
    links:
      - https://kep.k8s.io/5278
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: ClientsAllowCARotation
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: ClientsAllowCBOR
    links:
      - https://kep.k8s.io/4222
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: ClientsAllowTLSCacheGC
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: ClientsPreferCBOR
    links:
      - https://kep.k8s.io/4222
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: CloudControllerManagerWatchBasedRoutesReconciliation
    links:
      - https://kep.k8s.io/5237
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: CloudControllerManagerWebhook
    links:
      - https://kep.k8s.io/2699
    specs:
      - {version: "1.27", stage: Alpha, default: false}
  - name: CloudDualStackNodeIPs
    links:
      - https://kep.k8s.io/3705
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: ClusterTrustBundle
    links:
      - https://kep.k8s.io/3257
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
  - name: ClusterTrustBundleProjection
    links:
      - https://kep.k8s.io/3257
    dependsOn:
      - {name: ClusterTrustBundle, since: "1.35"}
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
  - name: ComponentFlagz
    links:
      - https://kep.k8s.io/4828
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: ComponentSLIs
    links:
      - https://kep.k8s.io/3466
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: ComponentStatusz
    links:
      - https://kep.k8s.io/4827
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: ConcurrentWatchObjectDecode
    links:
      - https://kep.k8s.io/6178
    specs:
      - {version: "1.31", stage: Beta, default: false}
  - name: ConsistentHTTPGetHandlers
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: ConsistentListFromCache
    links:
      - https://kep.k8s.io/2340
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: ConstrainedImpersonation
    links:
      - https://kep.k8s.io/5284
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: ContainerCheckpoint
    links:
      - https://kep.k8s.io/2008
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
  - name: ContainerRestartRules
    links:
      - https://kep.k8s.io/5307
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: ContainerStopSignals
    links:
      - https://kep.k8s.io/4960
    specs:
      - {version: "1.33", stage: Alpha, default: false}
  - name: ContextualLogging
    links:
      - https://kep.k8s.io/3077
    specs:
      - {version: "1.24", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
  - name: ControllerManagerLeaderMigration
    links:
      - https://kep.k8s.io/2436
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: ControllerManagerReleaseLeaderElectionLockOnExit
    links:
      - https://kep.k8s.io/5366
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: CoordinatedLeaderElection
    links:
      - https://kep.k8s.io/4355
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
  - name: CronJobTimeZone
    links:
      - https://kep.k8s.io/3140
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: CronJobsScheduledAnnotation
    links:
      - https://kep.k8s.io/4026
    specs:
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: CrossNamespaceVolumeDataSource
    links:
      - https://kep.k8s.io/3294
    specs:
      - {version: "1.26", stage: Alpha, default: false}
  - name: CustomCPUCFSQuotaPeriod
    specs:
      - {version: "1.12", stage: Alpha, default: false}
      - {version: "1.36", stage: GA, default: true}
  - name: CustomResourceFieldSelectors
    links:
      - https://kep.k8s.io/4358
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
  - name: CustomResourceValidationExpressions
    links:
      - https://kep.k8s.io/2876
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: DRAAdminAccess
    links:
      - https://kep.k8s.io/5018
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: DRAConsumableCapacity
    links:
      - https://kep.k8s.io/5075
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: DRAControlPlaneController
    links:
      - https://kep.k8s.io/3063
    specs:
      - {version: "1.31", stage: Alpha, default: false}
    removed: "1.32"
  - name: DRADeviceBindingConditions
    links:
      - https://kep.k8s.io/5007
    dependsOn:
      - {name: DRAResourceClaimDeviceStatus, since: "1.35"}
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: DRADeviceTaintRules
    links:
      - https://kep.k8s.io/5055
    dependsOn:
      - DRADeviceTaints
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: false}
  - name: DRADeviceTaints
    links:
      - https://kep.k8s.io/5055
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: DRAExtendedResource
    links:
      - https://kep.k8s.io/5004
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: DRAListTypeAttributes
    links:
      - https://kep.k8s.io/5491
    dependsOn:
      - DynamicResourceAllocation
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: DRANodeAllocatableResources
    links:
      - https://kep.k8s.io/5517
    dependsOn:
      - DynamicResourceAllocation
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: DRAPartitionableDevices
    links:
      - https://kep.k8s.io/4815
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: DRAPrioritizedList
    links:
      - https://kep.k8s.io/4816
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true}
  - name: DRAResourceClaimDeviceStatus
    links:
      - https://kep.k8s.io/4817
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
  - name: DRAResourceClaimGranularStatusAuthorization
    links:
      - https://kep.k8s.io/4817
    dependsOn:
      - DRAResourceClaimDeviceStatus
      - DynamicResourceAllocation
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: DRAResourcePoolStatus
    links:
      - https://kep.k8s.io/5677
    dependsOn:
      - DynamicResourceAllocation
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: DRASchedulerFilterTimeout
    links:
      - https://kep.k8s.io/4381
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: DRAWorkloadResourceClaims
    links:
      - https://kep.k8s.io/5729
    dependsOn:
      - DynamicResourceAllocation
      - GenericWorkload
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: DaemonSetUpdateSurge
    links:
      - https://kep.k8s.io/1591
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: DeclarativeValidation
    links:
      - https://kep.k8s.io/5073
    specs:
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: DeclarativeValidationBeta
    links:
      - https://kep.k8s.io/5073
    dependsOn:
      - DeclarativeValidation
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: DeclarativeValidationTakeover
    links:
      - https://kep.k8s.io/5073
    dependsOn:
      - {name: DeclarativeValidation, since: "1.35"}
    specs:
      - {version: "1.33", stage: Beta, default: false}
      - {version: "1.36", stage: Deprecated, default: false}
  - name: DefaultHostNetworkHostPortsInPodTemplates
    specs:
      - {version: "1.28", stage: Deprecated, default: false}
    removed: "1.31"
  - name: DelegateFSGroupToCSIDriver
    links:
      - https://kep.k8s.io/2317
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: DeploymentReplicaSetTerminatingReplicas
    links:
      - https://kep.k8s.io/3973
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: DetectCacheInconsistency
    links:
      - https://kep.k8s.io/4988
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: DevicePluginCDIDevices
    links:
      - https://kep.k8s.io/4009
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.34"
  - name: DevicePlugins
    links:
      - https://kep.k8s.io/3573
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: DisableAcceleratorUsageMetrics
    links:
      - https://kep.k8s.io/1867
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: DisableAllocatorDualWrite
    links:
      - https://kep.k8s.io/1880
    dependsOn:
      - {name: MultiCIDRServiceAllocator, since: "1.35"}
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
      - {version: "1.34", stage: GA, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: DisableCPUQuotaWithExclusiveCPUs
    specs:
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: Deprecated, default: true}
  - name: DisableCloudProviders
    links:
      - https://kep.k8s.io/2395
    specs:
      - {version: "1.22", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: DisableKubeletCloudCredentialProviders
    links:
      - https://kep.k8s.io/2395
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: DisableNodeKubeProxyVersion
    links:
      - https://kep.k8s.io/4004
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.32", stage: Deprecated, default: false}
      - {version: "1.33", stage: Deprecated, default: true}
      - {version: "1.36", stage: Deprecated, default: true, locked: true}
  - name: DownwardAPIHugePages
    links:
      - https://kep.k8s.io/2053
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: DryRun
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: DynamicResourceAllocation
    links:
      - https://kep.k8s.io/4381
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: false}
      - {version: "1.34", stage: GA, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: EfficientWatchResumption
    links:
      - https://kep.k8s.io/1904
    specs:
      - {version: "1.20", stage: Alpha, default: false}
      - {version: "1.21", stage: Beta, default: true}
      - {version: "1.24", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: ElasticIndexedJob
    links:
      - https://kep.k8s.io/2413
    specs:
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.34"
  - name: EndpointSliceTerminatingCondition
    links:
      - https://kep.k8s.io/1672
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: EnvFiles
    links:
      - https://kep.k8s.io/3721
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: EphemeralContainers
    links:
      - https://kep.k8s.io/277
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: EventedPLEG
    links:
      - https://kep.k8s.io/3386
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: false}
      - {version: "1.29", stage: Alpha, default: false}
  - name: ExecProbeTimeout
    specs:
      - {version: "1.20", stage: GA, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: ExpandCSIVolumes
    links:
      - https://kep.k8s.io/284
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
    removed: "1.27"
  - name: ExpandInUsePersistentVolumes
    links:
      - https://kep.k8s.io/284
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
    removed: "1.27"
  - name: ExpandPersistentVolumes
    links:
      - https://kep.k8s.io/284
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
    removed: "1.27"
  - name: ExpandedDNSConfig
    links:
      - https://kep.k8s.io/2595
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: ExperimentalHostUserNamespaceDefaulting
    specs:
      - {version: "1.26", stage: Beta, default: false, orEarlier: true}
      - {version: "1.28", stage: Deprecated, default: false, locked: true}
    removed: "1.30"
  - name: ExtendWebSocketsToKubelet
    links:
      - https://kep.k8s.io/4006
    dependsOn:
      - NodeDeclaredFeatures
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: ExternalServiceAccountTokenSigner
    links:
      - https://kep.k8s.io/740
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: GRPCContainerProbe
    links:
      - https://kep.k8s.io/2727
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: GangScheduling
    dependsOn:
      - GenericWorkload
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: GenericWorkload
    links:
      - https://kep.k8s.io/4671
      - https://kep.k8s.io/5710
      - https://kep.k8s.io/5832
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: GitRepoVolumeDriver
    links:
      - https://kep.k8s.io/5040
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.33", stage: Deprecated, default: false}
      - {version: "1.36", stage: Deprecated, default: false, locked: true}
    absent:
      - {until: "1.33"}
  - name: GracefulNodeShutdown
    links:
      - https://kep.k8s.io/2000
    specs:
      - {version: "1.20", stage: Alpha, default: false}
      - {version: "1.21", stage: Beta, default: true}
  - name: GracefulNodeShutdownBasedOnPodPriority
    links:
      - https://kep.k8s.io/2712
    dependsOn:
      - {name: GracefulNodeShutdown, since: "1.35"}
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.24", stage: Beta, default: true}
  - name: HPAConfigurableTolerance
    links:
      - https://kep.k8s.io/4951
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: HPAContainerMetrics
    links:
      - https://kep.k8s.io/1610
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: HPAScaleToZero
    links:
      - https://kep.k8s.io/2021
    specs:
      - {version: "1.16", stage: Alpha, default: false}
  - name: HonorPVReclaimPolicy
    links:
      - https://kep.k8s.io/2644
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: HostnameOverride
    links:
      - https://kep.k8s.io/4762
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: IPTablesOwnershipCleanup
    links:
      - https://kep.k8s.io/3178
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: IPv6DualStack
    links:
      - https://kep.k8s.io/563
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: IdentifyPodOS
    links:
      - https://kep.k8s.io/2802
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: ImageMaximumGCAge
    links:
      - https://kep.k8s.io/4210
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: ImageVolume
    links:
      - https://kep.k8s.io/4639
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
      - {version: "1.35", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: ImageVolumeWithDigest
    links:
      - https://kep.k8s.io/4639
    dependsOn:
      - ImageVolume
    specs:
      - {version: "1.35", stage: Alpha, default: false}
    absent:
      - {until: "1.36"}
  - name: InOrderInformers
    specs:
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: InOrderInformersBatchProcess
    specs:
      - {version: "1.35", stage: Beta, default: true}
  - name: InPlacePodLevelResourcesVerticalScaling
    links:
      - https://kep.k8s.io/5419
    dependsOn:
      - InPlacePodVerticalScaling
      - NodeDeclaredFeatures
      - PodLevelResources
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: InPlacePodVerticalScaling
    links:
      - https://kep.k8s.io/1287
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: InPlacePodVerticalScalingAllocatedStatus
    links:
      - https://kep.k8s.io/1287
    dependsOn:
      - {name: InPlacePodVerticalScaling, since: "1.35"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Deprecated, default: false}
    removed: "1.36"
  - name: InPlacePodVerticalScalingExclusiveCPUs
    links:
      - https://kep.k8s.io/5554
    dependsOn:
      - {name: InPlacePodVerticalScaling, since: "1.35"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: InPlacePodVerticalScalingExclusiveMemory
    dependsOn:
      - {name: InPlacePodVerticalScaling, since: "1.35"}
      - {name: MemoryManager, since: "1.35", until: "1.36"}
    specs:
      - {version: "1.34", stage: Alpha, default: false}
  - name: InPlacePodVerticalScalingInitContainers
    dependsOn:
      - InPlacePodVerticalScaling
      - NodeDeclaredFeatures
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: InTreePluginAWSUnregister
    links:
      - https://kep.k8s.io/1487
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InTreePluginAzureDiskUnregister
    links:
      - https://kep.k8s.io/1490
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InTreePluginAzureFileUnregister
    links:
      - https://kep.k8s.io/1885
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InTreePluginGCEUnregister
    links:
      - https://kep.k8s.io/1488
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InTreePluginOpenStackUnregister
    links:
      - https://kep.k8s.io/1489
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InTreePluginPortworxUnregister
    links:
      - https://kep.k8s.io/2589
    specs:
      - {version: "1.23", stage: Alpha, default: false}
    removed: "1.36"
  - name: InTreePluginRBDUnregister
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.28", stage: Deprecated, default: false}
    removed: "1.31"
  - name: InTreePluginvSphereUnregister
    links:
      - https://kep.k8s.io/1491
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.31"
  - name: InformerResourceVersion
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.35", stage: GA, default: true}
  - name: JobBackoffLimitPerIndex
    links:
      - https://kep.k8s.io/3850
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: JobManagedBy
    links:
      - https://kep.k8s.io/4368
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: JobMutableNodeSchedulingDirectives
    links:
      - https://kep.k8s.io/2926
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: JobPodFailurePolicy
    links:
      - https://kep.k8s.io/3329
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.26", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: JobPodReplacementPolicy
    links:
      - https://kep.k8s.io/3939
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: JobReadyPods
    links:
      - https://kep.k8s.io/2879
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: JobSuccessPolicy
    links:
      - https://kep.k8s.io/3998
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: JobTrackingWithFinalizers
    links:
      - https://kep.k8s.io/2307
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.29"
  - name: KMSv1
    links:
      - https://kep.k8s.io/3299
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.28", stage: Deprecated, default: true}
      - {version: "1.29", stage: Deprecated, default: false}
    absent:
      - {until: "1.28"}
  - name: KMSv2
    links:
      - https://kep.k8s.io/3299
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: KMSv2KDF
    links:
      - https://kep.k8s.io/3299
    specs:
      - {version: "1.28", stage: Beta, default: false}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: KubeProxyDrainingTerminatingNodes
    links:
      - https://kep.k8s.io/3836
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: KubeletCgroupDriverFromCRI
    links:
      - https://kep.k8s.io/4033
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: KubeletCrashLoopBackOffMax
    links:
      - https://kep.k8s.io/5593
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: KubeletCredentialProviders
    links:
      - https://kep.k8s.io/2133
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: KubeletEnsureSecretPulledImages
    links:
      - https://kep.k8s.io/2535
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: KubeletFineGrainedAuthz
    links:
      - https://kep.k8s.io/2862
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: KubeletInUserNamespace
    links:
      - https://kep.k8s.io/2033
    specs:
      - {version: "1.22", stage: Alpha, default: false}
  - name: KubeletPSI
    links:
      - https://kep.k8s.io/4205
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: KubeletPodResources
    links:
      - https://kep.k8s.io/606
      - https://kep.k8s.io/2043
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: KubeletPodResourcesDynamicResources
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: KubeletPodResourcesGet
    links:
      - https://kep.k8s.io/3695
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: KubeletPodResourcesGetAllocatable
    links:
      - https://kep.k8s.io/2403
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: KubeletPodResourcesListUseActivePods
    specs:
      - {version: "1.0", stage: GA, default: false}
      - {version: "1.34", stage: Deprecated, default: true}
    absent:
      - {until: "1.34"}
  - name: KubeletRegistrationGetOnExistsOnly
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.32", stage: Deprecated, default: false}
    absent:
      - {until: "1.32"}
  - name: KubeletSeparateDiskGC
    links:
      - https://kep.k8s.io/4191
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
  - name: KubeletServiceAccountTokenForCredentialProviders
    links:
      - https://kep.k8s.io/4412
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
  - name: KubeletTracing
    links:
      - https://kep.k8s.io/2832
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: LegacyServiceAccountTokenCleanUp
    links:
      - https://kep.k8s.io/2799
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: LegacyServiceAccountTokenNoAutoGeneration
    links:
      - https://kep.k8s.io/2800
    specs:
      - {version: "1.26", stage: GA, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: LegacyServiceAccountTokenTracking
    links:
      - https://kep.k8s.io/2800
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: LegacySidecarContainers
    specs:
      - {version: "1.0", stage: GA, default: true}
      - {version: "1.33", stage: Deprecated, default: false}
    absent:
      - {until: "1.33"}
    removed: "1.34"
  - name: ListFromCacheSnapshot
    links:
      - https://kep.k8s.io/4988
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
  - name: LoadBalancerIPMode
    links:
      - https://kep.k8s.io/1860
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: LocalStorageCapacityIsolation
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: LocalStorageCapacityIsolationFSQuotaMonitoring
    links:
      - https://kep.k8s.io/1029
    specs:
      - {version: "1.15", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: false}
  - name: LogarithmicScaleDown
    links:
      - https://kep.k8s.io/2185
    specs:
      - {version: "1.21", stage: Alpha, default: false}
      - {version: "1.22", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
  - name: LoggingAlphaOptions
    specs:
      - {version: "1.24", stage: Alpha, default: false}
  - name: LoggingBetaOptions
    specs:
      - {version: "1.24", stage: Beta, default: true}
  - name: ManifestBasedAdmissionControlConfig
    links:
      - https://kep.k8s.io/5793
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: MatchLabelKeysInPodAffinity
    links:
      - https://kep.k8s.io/3633
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: MatchLabelKeysInPodTopologySpread
    links:
      - https://kep.k8s.io/3243
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
  - name: MatchLabelKeysInPodTopologySpreadSelectorMerge
    links:
      - https://kep.k8s.io/3243
    dependsOn:
      - {name: MatchLabelKeysInPodTopologySpread, since: "1.35"}
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: MaxUnavailableStatefulSet
    links:
      - https://kep.k8s.io/961
    specs:
      - {version: "1.24", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
      - {version: "1.36", stage: Beta, default: false}
  - name: MemoryManager
    links:
      - https://kep.k8s.io/1769
    specs:
      - {version: "1.21", stage: Alpha, default: false}
      - {version: "1.22", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: MemoryQoS
    links:
      - https://kep.k8s.io/2570
    specs:
      - {version: "1.22", stage: Alpha, default: false}
  - name: MinDomainsInPodTopologySpread
    links:
      - https://kep.k8s.io/3022
    specs:
      - {version: "1.26", stage: Beta, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: MinimizeIPTablesRestore
    links:
      - https://kep.k8s.io/3453
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: MixedProtocolLBService
    links:
      - https://kep.k8s.io/1435
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: MultiCIDRRangeAllocator
    links:
      - https://kep.k8s.io/2593
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.29"
  - name: MultiCIDRServiceAllocator
    links:
      - https://kep.k8s.io/1880
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.33", stage: GA, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: MutableCSINodeAllocatableCount
    links:
      - https://kep.k8s.io/4876
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: false}
      - {version: "1.35", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: MutablePVNodeAffinity
    links:
      - https://kep.k8s.io/5381
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: MutablePodResourcesForSuspendedJobs
    links:
      - https://kep.k8s.io/5440
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: MutableSchedulingDirectivesForSuspendedJobs
    links:
      - https://kep.k8s.io/5440
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: MutatingAdmissionPolicy
    links:
      - https://kep.k8s.io/3962
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: false}
      - {version: "1.36", stage: GA, default: true}
  - name: NFTablesProxyMode
    links:
      - https://kep.k8s.io/3866
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: NativeHistograms
    links:
      - https://kep.k8s.io/5808
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: NetworkPolicyEndPort
    links:
      - https://kep.k8s.io/2079
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: NetworkPolicyStatus
    links:
      - https://kep.k8s.io/2943
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.28"
  - name: NewVolumeManagerReconstruction
    links:
      - https://kep.k8s.io/3756
    specs:
      - {version: "1.27", stage: Beta, default: false}
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: NodeDeclaredFeatures
    links:
      - https://kep.k8s.io/5328
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: NodeInclusionPolicyInPodTopologySpread
    links:
      - https://kep.k8s.io/3094
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.26", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: NodeLogQuery
    links:
      - https://kep.k8s.io/2271
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: false}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: NodeOutOfServiceVolumeDetach
    links:
      - https://kep.k8s.io/2268
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: NodeSwap
    links:
      - https://kep.k8s.io/2400
    specs:
      - {version: "1.22", stage: Alpha, default: false}
      - {version: "1.28", stage: Beta, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: NominatedNodeNameForExpectation
    links:
      - https://kep.k8s.io/5278
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: OpenAPIEnums
    links:
      - https://kep.k8s.io/2887
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.24", stage: Beta, default: true}
  - name: OpenAPIV3
    links:
      - https://kep.k8s.io/2896
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: OpportunisticBatching
    links:
      - https://kep.k8s.io/5598
    specs:
      - {version: "1.35", stage: Beta, default: true}
  - name: OrderedNamespaceDeletion
    links:
      - https://kep.k8s.io/5080
    specs:
      - {version: "1.30", stage: Beta, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
    absent:
      - {until: "1.33"}
  - name: PDBUnhealthyPodEvictionPolicy
    links:
      - https://kep.k8s.io/3018
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: PLEGOnDemandRelist
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: PersistentVolumeClaimUnusedSinceTime
    links:
      - https://kep.k8s.io/5541
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: PersistentVolumeLastPhaseTransitionTime
    links:
      - https://kep.k8s.io/3762
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: PodAndContainerStatsFromCRI
    links:
      - https://kep.k8s.io/2364
    specs:
      - {version: "1.23", stage: Alpha, default: false}
  - name: PodCertificateRequest
    links:
      - https://kep.k8s.io/4317
    dependsOn:
      - {name: AuthorizeNodeWithSelectors, since: "1.35"}
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: false}
  - name: PodDeletionCost
    links:
      - https://kep.k8s.io/2255
    specs:
      - {version: "1.21", stage: Alpha, default: false}
      - {version: "1.22", stage: Beta, default: true}
  - name: PodDisruptionConditions
    links:
      - https://kep.k8s.io/3329
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.26", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.34"
  - name: PodHasNetworkCondition
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.28"
  - name: PodHostIPs
    links:
      - https://kep.k8s.io/2681
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: PodIndexLabel
    links:
      - https://kep.k8s.io/4017
    specs:
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: PodLevelResourceManagers
    links:
      - https://kep.k8s.io/5526
    dependsOn:
      - PodLevelResources
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: PodLevelResources
    links:
      - https://kep.k8s.io/2837
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
  - name: PodLifecycleSleepAction
    links:
      - https://kep.k8s.io/3960
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: PodLifecycleSleepActionAllowZero
    links:
      - https://kep.k8s.io/4818
    dependsOn:
      - {name: PodLifecycleSleepAction, since: "1.35"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: PodLogsQuerySplitStreams
    links:
      - https://kep.k8s.io/3288
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: PodObservedGenerationTracking
    links:
      - https://kep.k8s.io/5067
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: PodReadyToStartContainersCondition
    links:
      - https://kep.k8s.io/3085
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
  - name: PodSchedulingReadiness
    links:
      - https://kep.k8s.io/3521
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
  - name: PodSecurity
    links:
      - https://kep.k8s.io/2579
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: PodTopologyLabelsAdmission
    links:
      - https://kep.k8s.io/4742
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: PodsAPI
    links:
      - https://kep.k8s.io/4188
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: PortForwardWebsockets
    links:
      - https://kep.k8s.io/4006
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
  - name: PreferSameTrafficDistribution
    links:
      - https://kep.k8s.io/3015
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: PreventStaticPodAPIReferences
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: ProbeHostPodSecurityStandards
    links:
      - https://kep.k8s.io/4559
    specs:
      - {version: "1.34", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: ProbeTerminationGracePeriod
    links:
      - https://kep.k8s.io/2238
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: ProcMountType
    links:
      - https://kep.k8s.io/4265
    dependsOn:
      - {name: UserNamespacesSupport, since: "1.35"}
    specs:
      - {version: "1.12", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: ProxyTerminatingEndpoints
    links:
      - https://kep.k8s.io/1669
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.30"
  - name: QOSReserved
    specs:
      - {version: "1.11", stage: Alpha, default: false}
  - name: ReadWriteOncePod
    links:
      - https://kep.k8s.io/2485
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: RecoverVolumeExpansionFailure
    links:
      - https://kep.k8s.io/1790
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: RecursiveReadOnlyMounts
    links:
      - https://kep.k8s.io/3857
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: ReduceDefaultCrashLoopBackOffDecay
    links:
      - https://kep.k8s.io/4603
    specs:
      - {version: "1.33", stage: Alpha, default: false}
  - name: RelaxedDNSSearchValidation
    links:
      - https://kep.k8s.io/4427
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: RelaxedEnvironmentVariableValidation
    links:
      - https://kep.k8s.io/4369
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: RelaxedServiceNameValidation
    links:
      - https://kep.k8s.io/5311
    specs:
      - {version: "1.34", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: ReloadKubeletClientCAFile
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: ReloadKubeletServerCertificateFile
    specs:
      - {version: "1.31", stage: Beta, default: true}
  - name: RemainingItemCount
    specs:
      - {version: "1.15", stage: Alpha, default: false}
      - {version: "1.16", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: RemoteRequestHeaderUID
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
  - name: RemoveSelfLink
    links:
      - https://kep.k8s.io/1164
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.30"
  - name: ResilientWatchCacheInitialization
    links:
      - https://kep.k8s.io/4568
    specs:
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: ResourceHealthStatus
    links:
      - https://kep.k8s.io/4680
    dependsOn:
      - {name: DynamicResourceAllocation, since: "1.35"}
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: ResourceHealthStatusMessage
    links:
      - https://kep.k8s.io/4680
    dependsOn:
      - ResourceHealthStatus
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: RestartAllContainersOnContainerExits
    links:
      - https://kep.k8s.io/5532
    dependsOn:
      - ContainerRestartRules
      - NodeDeclaredFeatures
    specs:
      - {version: "1.35", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: RetroactiveDefaultStorageClass
    links:
      - https://kep.k8s.io/3333
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.28", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: RetryGenerateName
    links:
      - https://kep.k8s.io/4420
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
  - name: RotateKubeletServerCertificate
    specs:
      - {version: "1.7", stage: Alpha, default: false}
      - {version: "1.12", stage: Beta, default: true}
  - name: RuntimeClassInImageCriApi
    links:
      - https://kep.k8s.io/4216
    specs:
      - {version: "1.29", stage: Alpha, default: false}
  - name: SELinuxChangePolicy
    links:
      - https://kep.k8s.io/1710
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: SELinuxMount
    links:
      - https://kep.k8s.io/1710
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: false}
  - name: SELinuxMountReadWriteOncePod
    links:
      - https://kep.k8s.io/1710
    specs:
      - {version: "1.25", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: false}
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: SchedulerAsyncAPICalls
    links:
      - https://kep.k8s.io/5229
    specs:
      - {version: "1.34", stage: Beta, default: true}
      - {version: "1.35", stage: Beta, default: false}
  - name: SchedulerAsyncPreemption
    links:
      - https://kep.k8s.io/4832
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
  - name: SchedulerPopFromBackoffQ
    links:
      - https://kep.k8s.io/5142
    specs:
      - {version: "1.33", stage: Beta, default: true}
  - name: SchedulerQueueingHints
    links:
      - https://kep.k8s.io/4247
    specs:
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.29", stage: Beta, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: SeccompDefault
    links:
      - https://kep.k8s.io/2413
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: SecurityContextDeny
    specs:
      - {version: "1.27", stage: Alpha, default: false}
    removed: "1.30"
  - name: SeparateCacheWatchRPC
    specs:
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.33", stage: Deprecated, default: false}
      - {version: "1.36", stage: Deprecated, default: false, locked: true}
  - name: SeparateTaintEvictionController
    links:
      - https://kep.k8s.io/3902
    specs:
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: ServerSideApply
    links:
      - https://kep.k8s.io/555
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.32"
  - name: ServerSideFieldValidation
    links:
      - https://kep.k8s.io/2885
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: ServiceAccountNodeAudienceRestriction
    links:
      - https://kep.k8s.io/4412
    specs:
      - {version: "1.32", stage: Beta, default: true}
  - name: ServiceAccountTokenJTI
    links:
      - https://kep.k8s.io/4193
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
  - name: ServiceAccountTokenNodeBinding
    links:
      - https://kep.k8s.io/4193
    dependsOn:
      - {name: ServiceAccountTokenNodeBindingValidation, since: "1.35"}
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: ServiceAccountTokenNodeBindingValidation
    links:
      - https://kep.k8s.io/4193
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
  - name: ServiceAccountTokenPodNodeInfo
    links:
      - https://kep.k8s.io/4193
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
  - name: ServiceCIDRStatusFieldWiping
    specs:
      - {version: "1.0", stage: GA, default: false}
      - {version: "1.36", stage: Deprecated, default: true}
    absent:
      - {until: "1.36"}
  - name: ServiceIPStaticSubrange
    links:
      - https://kep.k8s.io/3070
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: ServiceInternalTrafficPolicy
    links:
      - https://kep.k8s.io/2086
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: ServiceNodePortStaticSubrange
    links:
      - https://kep.k8s.io/3682
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.29", stage: GA, default: true, locked: true}
    removed: "1.31"
  - name: ServiceTrafficDistribution
    links:
      - https://kep.k8s.io/4444
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: ShardedListAndWatch
    links:
      - https://kep.k8s.io/5866
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: SidecarContainers
    links:
      - https://kep.k8s.io/753
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
  - name: SizeBasedListCostEstimate
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: SizeMemoryBackedVolumes
    links:
      - https://kep.k8s.io/1967
    specs:
      - {version: "1.20", stage: Alpha, default: false}
      - {version: "1.22", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: SkipReadOnlyValidationGCE
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.29", stage: Deprecated, default: true}
    removed: "1.31"
  - name: StableLoadBalancerNodeSet
    links:
      - https://kep.k8s.io/3458
    specs:
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: StaleControllerConsistencyDaemonSet
    links:
      - https://kep.k8s.io/5647
    dependsOn:
      - AtomicFIFO
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: StaleControllerConsistencyJob
    links:
      - https://kep.k8s.io/5647
    dependsOn:
      - AtomicFIFO
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: StaleControllerConsistencyReplicaSet
    links:
      - https://kep.k8s.io/5647
    dependsOn:
      - AtomicFIFO
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: StaleControllerConsistencyStatefulSet
    links:
      - https://kep.k8s.io/5647
    dependsOn:
      - AtomicFIFO
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: StatefulSetAutoDeletePVC
    links:
      - https://kep.k8s.io/1847
    specs:
      - {version: "1.23", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: StatefulSetMinReadySeconds
    links:
      - https://kep.k8s.io/2607
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.27"
  - name: StatefulSetSemanticRevisionComparison
    specs:
      - {version: "1.0", stage: Beta, default: true}
    absent:
      - {until: "1.35"}
  - name: StatefulSetStartOrdinal
    links:
      - https://kep.k8s.io/3335
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.27", stage: Beta, default: true}
      - {version: "1.31", stage: GA, default: true, locked: true}
    removed: "1.34"
  - name: StorageCapacityScoring
    links:
      - https://kep.k8s.io/4049
    specs:
      - {version: "1.33", stage: Alpha, default: false}
  - name: StorageNamespaceIndex
    specs:
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.33", stage: Deprecated, default: true}
  - name: StorageVersionAPI
    links:
      - https://kep.k8s.io/2339
    dependsOn:
      - {name: APIServerIdentity, since: "1.35"}
    specs:
      - {version: "1.20", stage: Alpha, default: false}
  - name: StorageVersionHash
    specs:
      - {version: "1.14", stage: Alpha, default: false}
      - {version: "1.15", stage: Beta, default: true}
  - name: StorageVersionMigrator
    links:
      - https://kep.k8s.io/4192
    specs:
      - {version: "1.30", stage: Alpha, default: false}
      - {version: "1.35", stage: Beta, default: false}
  - name: StreamingCollectionEncodingToJSON
    links:
      - https://kep.k8s.io/5116
    specs:
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: StreamingCollectionEncodingToProtobuf
    links:
      - https://kep.k8s.io/5116
    specs:
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: StrictCostEnforcementForVAP
    specs:
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: StrictCostEnforcementForWebhooks
    specs:
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.35"
  - name: StrictIPCIDRValidation
    links:
      - https://kep.k8s.io/4858
    specs:
      - {version: "1.33", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: StructuredAuthenticationConfiguration
    links:
      - https://kep.k8s.io/3331
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: StructuredAuthenticationConfigurationEgressSelector
    links:
      - https://kep.k8s.io/3331
    dependsOn:
      - {name: StructuredAuthenticationConfiguration, since: "1.35"}
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: StructuredAuthenticationConfigurationJWKSMetrics
    links:
      - https://kep.k8s.io/3331
    dependsOn:
      - StructuredAuthenticationConfiguration
    specs:
      - {version: "1.35", stage: Beta, default: true}
  - name: StructuredAuthorizationConfiguration
    links:
      - https://kep.k8s.io/3221
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: SupplementalGroupsPolicy
    links:
      - https://kep.k8s.io/3619
    specs:
      - {version: "1.31", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: SystemdWatchdog
    specs:
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.35", stage: GA, default: true, locked: true}
  - name: TaintTolerationComparisonOperators
    links:
      - https://kep.k8s.io/5471
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: TokenRequestServiceAccountUIDValidation
    specs:
      - {version: "1.34", stage: Beta, default: true}
  - name: TopologyAwareHints
    links:
      - https://kep.k8s.io/2433
    specs:
      - {version: "1.21", stage: Alpha, default: false}
      - {version: "1.23", stage: Beta, default: false}
      - {version: "1.24", stage: Beta, default: true}
      - {version: "1.33", stage: GA, default: true, locked: true}
    removed: "1.36"
  - name: TopologyAwareWorkloadScheduling
    links:
      - https://kep.k8s.io/5732
    dependsOn:
      - GenericWorkload
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: TopologyManager
    links:
      - https://kep.k8s.io/693
    specs:
      - {version: "1.26", stage: Beta, default: true, orEarlier: true}
      - {version: "1.27", stage: GA, default: true, locked: true}
    removed: "1.29"
  - name: TopologyManagerPolicyAlphaOptions
    links:
      - https://kep.k8s.io/3545
    specs:
      - {version: "1.26", stage: Alpha, default: false}
  - name: TopologyManagerPolicyBetaOptions
    links:
      - https://kep.k8s.io/3545
    specs:
      - {version: "1.26", stage: Beta, default: false}
      - {version: "1.28", stage: Beta, default: true}
  - name: TopologyManagerPolicyOptions
    links:
      - https://kep.k8s.io/3545
    specs:
      - {version: "1.26", stage: Alpha, default: false}
      - {version: "1.28", stage: Beta, default: true}
      - {version: "1.32", stage: GA, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: TranslateStreamCloseWebsocketRequests
    links:
      - https://kep.k8s.io/4006
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: true}
  - name: UnauthenticatedHTTP2DOSMitigation
    specs:
      - {version: "1.29", stage: Beta, default: true}
  - name: UnknownVersionInteroperabilityProxy
    links:
      - https://kep.k8s.io/4020
    dependsOn:
      - {name: APIServerIdentity, since: "1.35"}
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: UnlockWhileProcessingFIFO
    links:
      - https://kep.k8s.io/5647
    specs:
      - {version: "1.36", stage: Beta, default: true}
  - name: UserNamespacesHostNetworkSupport
    links:
      - https://kep.k8s.io/5607
    dependsOn:
      - UserNamespacesSupport
      - {name: NodeDeclaredFeatures, since: "1.36"}
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: UserNamespacesPodSecurityStandards
    specs:
      - {version: "1.29", stage: Alpha, default: false}
    removed: "1.35"
  - name: UserNamespacesStatelessPodsSupport
    links:
      - https://kep.k8s.io/127
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
    removed: "1.28"
  - name: UserNamespacesSupport
    links:
      - https://kep.k8s.io/127
    specs:
      - {version: "1.28", stage: Alpha, default: false}
      - {version: "1.30", stage: Beta, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: ValidatingAdmissionPolicy
    links:
      - https://kep.k8s.io/3488
    specs:
      - {version: "1.26", stage: Alpha, default: false, orEarlier: true}
      - {version: "1.28", stage: Beta, default: false}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"
  - name: VolumeAttributesClass
    links:
      - https://kep.k8s.io/3751
    specs:
      - {version: "1.29", stage: Alpha, default: false}
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.34", stage: GA, default: true}
      - {version: "1.36", stage: GA, default: true, locked: true}
  - name: VolumeCapacityPriority
    links:
      - https://kep.k8s.io/1845
    specs:
      - {version: "1.21", stage: Alpha, default: false}
    removed: "1.33"
  - name: VolumeLimitScaling
    links:
      - https://kep.k8s.io/5030
    specs:
      - {version: "1.35", stage: Alpha, default: false}
  - name: WatchBookmark
    specs:
      - {version: "1.15", stage: Alpha, default: false}
      - {version: "1.16", stage: Beta, default: true}
      - {version: "1.17", stage: GA, default: true, locked: true}
    removed: "1.33"
  - name: WatchCacheInitializationPostStartHook
    links:
      - https://kep.k8s.io/4568
    specs:
      - {version: "1.31", stage: Beta, default: false}
      - {version: "1.36", stage: Beta, default: true}
  - name: WatchFromStorageWithoutResourceVersion
    specs:
      - {version: "1.30", stage: Beta, default: false}
      - {version: "1.33", stage: Deprecated, default: false, locked: true}
    removed: "1.36"
  - name: WatchList
    links:
      - https://kep.k8s.io/3157
    specs:
      - {version: "1.27", stage: Alpha, default: false}
      - {version: "1.32", stage: Beta, default: true}
      - {version: "1.33", stage: Beta, default: false}
      - {version: "1.34", stage: Beta, default: true}
  - name: WatchListClient
    links:
      - https://kep.k8s.io/3157
    specs:
      - {version: "1.30", stage: Beta, default: false}
      - {version: "1.35", stage: Beta, default: true}
  - name: WinDSR
    links:
      - https://kep.k8s.io/5100
    specs:
      - {version: "1.14", stage: Alpha, default: false}
      - {version: "1.33", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: WinOverlay
    links:
      - https://kep.k8s.io/5100
    specs:
      - {version: "1.14", stage: Alpha, default: false}
      - {version: "1.20", stage: Beta, default: true}
      - {version: "1.34", stage: GA, default: true, locked: true}
  - name: WindowsCPUAndMemoryAffinity
    links:
      - https://kep.k8s.io/4888
    dependsOn:
      - {name: MemoryManager, since: "1.35", until: "1.36"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
  - name: WindowsGracefulNodeShutdown
    links:
      - https://kep.k8s.io/4802
    dependsOn:
      - {name: GracefulNodeShutdown, since: "1.35"}
    specs:
      - {version: "1.32", stage: Alpha, default: false}
      - {version: "1.34", stage: Beta, default: true}
  - name: WindowsHostNetwork
    links:
      - https://kep.k8s.io/3503
    specs:
      - {version: "1.26", stage: Alpha, default: true}
      - {version: "1.33", stage: Deprecated, default: false}
  - name: WindowsHostProcessContainers
    links:
      - https://kep.k8s.io/1981
    specs:
      - {version: "1.26", stage: GA, default: true, locked: true, orEarlier: true}
    removed: "1.28"
  - name: WorkloadAwarePreemption
    links:
      - https://kep.k8s.io/5710
    dependsOn:
      - GangScheduling
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: WorkloadWithJob
    links:
      - https://kep.k8s.io/5547
    dependsOn:
      - GenericWorkload
    specs:
      - {version: "1.36", stage: Alpha, default: false}
  - name: ZeroLimitedNominalConcurrencyShares
    specs:
      - {version: "1.29", stage: Beta, default: false}
      - {version: "1.30", stage: GA, default: true, locked: true}
    removed: "1.32"

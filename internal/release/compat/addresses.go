package compat

import (
	"net/url"
	"strings"
)

// APIURL turns the base address of a GitHub server into the address of the REST API, or "" for github.com.
func APIURL(base string) string {
	base = strings.TrimRight(base, "/")
	parsed, err := url.Parse(base)
	switch {
	case base == "" || err == nil && parsed.Host == "github.com":
		return ""
	case err != nil, strings.HasSuffix(base, "/api/v3"), strings.HasPrefix(parsed.Host, "api."), strings.Contains(parsed.Host, ".api."):
		return base
	}
	return base + "/api/v3"
}

// downloadURL returns where the files of a bucket are, as a pattern for the config's downloads.url.
func downloadURL(bucket string) string {
	bucket = strings.TrimPrefix(bucket, "gs://")
	switch bucket {
	case "", "kubernetes-release", "767373bbdcb8270361b96548387bf2a9ad0d48758c35": // Kubernetes' own, then and now
		return "https://dl.k8s.io/{version}/{file}"
	}
	return "https://storage.googleapis.com/" + bucket + "/{version}/{file}"
}

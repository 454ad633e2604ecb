"""How rows stand for subjects: clusters, weights and follow-up. One formula gives the variance under each."""

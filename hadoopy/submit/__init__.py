"""A Job or a JobConf becomes a plan: its roles, its checks and its splits."""

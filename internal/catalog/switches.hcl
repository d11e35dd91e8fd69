# The inputs by which modules turn encryption on or off. A name alone makes no finding: the key must be seen to reach a
# consumer with the switch one way, and none with it the other way.

cite = "the variables of the terraform-ibm-modules repositories"

on_when_true  = "*encryption_enabled*|*kms_enabled|enable_*encryption|enable_kms|use_kms|encrypt|encrypted|add_*_encryption_key"
on_when_false = "use_ibm_owned_*key|use_default_*encryption_key"

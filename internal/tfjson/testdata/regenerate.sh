#!/bin/sh
# Rewrites the files in output/ with what OpenTofu makes of config/. It needs no provider and no network.
set -eu

tofu=${TOFU:-tofu}
here=$(cd "$(dirname "$0")" && pwd)
out=$here/output
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out" "$work/empty" "$work/failing" "$work/backend" "$work/encrypted"
cp -R "$here/config" "$here/remote" "$work"

quietly() {
	"$tofu" "$@" >/dev/null
}

cd "$work/remote"
quietly apply -auto-approve

cd "$work/config"
quietly init
quietly apply -auto-approve -var step=1
quietly taint terraform_data.tainted
"$tofu" state pull >"$out/state.json"
"$tofu" show -json >"$out/show-state.json"
mv step2.tf.txt step1.tf
quietly plan -var step=2 -out=saved
"$tofu" show -json saved >"$out/plan.json"

cd "$work/empty"
echo 'locals {}' >main.tf
"$tofu" show -json >"$out/show-empty-state.json"
"$tofu" plan -json -out=saved >"$out/events.jsonl"
"$tofu" show -json saved >"$out/empty-plan.json"

cd "$work/failing"
cat >main.tf <<'END'
resource "terraform_data" "failing" {
  lifecycle {
    precondition {
      condition     = path.module == ""
      error_message = "Fails on purpose."
    }
  }
}
END
quietly plan -out=saved 2>/dev/null || true
"$tofu" show -json saved >"$out/errored-plan.json"

cd "$work/backend"
cat >main.tf <<'END'
terraform {
  backend "local" {}
}
END
quietly init
cp .terraform/terraform.tfstate "$out/backend.json"

cd "$work/encrypted"
cat >main.tf <<'END'
terraform {
  encryption {
    key_provider "pbkdf2" "test" {
      passphrase = "protects nothing at all"
    }
    method "aes_gcm" "test" {
      keys = key_provider.pbkdf2.test
    }
    state {
      method = method.aes_gcm.test
    }
    plan {
      method = method.aes_gcm.test
    }
  }
}

resource "terraform_data" "one" {}
END
quietly plan -out="$out/encrypted-plan.json"
quietly apply -auto-approve
cp terraform.tfstate "$out/encrypted-state.json"

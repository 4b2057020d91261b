#!/usr/bin/env bash
# fetch_godot.sh FOLDER: unpacks Debian sid's Godot there, with the libraries that it needs, and
# writes FOLDER/godot, which starts it. Apt works on lists of its own, so nothing is installed.
set -euo pipefail
source tools/common.sh

# shellcheck source=/dev/null disable=SC2016 # the field is apt's
find_mirror() {
    source /etc/os-release
    [ "$ID" = debian ] || return 0
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $VERSION_CODENAME" |
        sed -n 1p
}
mirror=$(find_mirror)
[ -n "$mirror" ] || { say "apt names no Debian mirror: set GODOT to a Godot editor's program" && exit 1; }

say "fetching Godot from Debian sid into build/, which is about 160 MB"
rm -rf "$1"
mkdir -p "$1"/apt/{lists/partial,archives/partial,none} "$1/root"
folder=$(realpath "$1")
apt=$folder/apt
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sources.list"
touch "$apt/status"
# The system's hooks would tidy the system's own caches.
echo '#clear APT::Update::Post-Invoke; #clear APT::Update::Post-Invoke-Success;' >"$apt/config"
options=(-qq -c "$apt/config" -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
    -o "Dir::State=$apt" -o "Dir::State::Status=$apt/status" -o "Dir::Cache=$apt")
quietly apt-get "${options[@]}" update --error-on=any
quietly apt-get "${options[@]}" install -y --download-only --no-install-recommends godot
for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done
rm -rf "$apt"

# Sid's libraries need sid's own loader.
cat >"$folder/godot" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$(realpath "$0")")/root
libraries=$root/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux*.so.? --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
LAUNCHER
chmod +x "$folder/godot"

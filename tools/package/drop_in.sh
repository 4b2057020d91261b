# shellcheck shell=bash disable=SC2154 # package.sh and meson.sh set the variables
# The drop-in, compiled as the manual says, with each choice of tiers.

cp -r "$root/build/dist/tacgrid" .

# CI has time to compile only the first as it ships.
in_full=(-O2)
in_brief=(-O2)
[ -z "${CI:-}" ] || in_brief=(-O1 -DTAC_SMALL_CODE)

# drop_in NAME TIERS COMPILER FLAGS...: on those tiers, it gives the README's zone, the signature and
# the reference's answers.
drop_in() {
    local name=$1 unit objects=() compared
    for unit in tacgrid tacgrid_avx2; do
        objects+=("$name-$unit.o")
        quietly "${@:3}" -Wall -Wextra -Werror -c "tacgrid/$unit.c" -o "$name-$unit.o"
    done
    cc -I. main.c "${objects[@]}" -o "$name-zone"
    prints_zone "drop-in, $name" "./$name-zone"
    cc -I. tiers.c "${objects[@]}" -o "$name-tiers"
    prints "drop-in, $name, runs $2" "$2" "./$name-tiers"
    cc scenario/*.o "${objects[@]}" -o "$name-signature"
    "./$name-signature" "drop-in-$name"
    cc compare/*.o "${objects[@]}" -o "$name-compare"
    compared=$("./$name-compare" 20)
    echo "drop-in-$name: comparisons, ${compared//$'\n'/; }"
}

mkdir scenario compare
(cd scenario && cc -I.. -c "$root"/tests/scenario/*.c)
for folder in tests/compare support/reference; do
    for file in "$root/$folder"/*.c; do
        cc -I. -I"$root/support" -c "$file" -o "compare/${folder%/*}-$(basename "$file").o"
    done
done

case $(uname -m) in
x86_64)
    # This takes SIMDe out of the compiler's sight.
    mkdir without-simde
    find /usr/include -mindepth 1 -maxdepth 1 ! -name simde -exec ln -s {} without-simde \;
    drop_in avx2-without-simde "$every_tier" gcc "${in_full[@]}" -DTAC_WITH_AVX2 -nostdinc -isystem without-simde \
        -isystem "without-simde/$(gcc -print-multiarch)" -isystem "$(gcc -print-file-name=include)" &
    drop_in avx2 "$every_tier" clang "${in_brief[@]}" -DTAC_WITH_AVX2
    ;;
*) drop_in simd128 "$every_tier" cc "${in_full[@]}" & ;;
esac
drop_in plain plain: cc "${in_brief[@]}" -DTAC_NO_SIMDE
wait $!

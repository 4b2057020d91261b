# shellcheck shell=bash disable=SC2154 # package.sh and meson.sh set the variables
# The drop-in, compiled as the manual says, with each choice of tiers.

cp -r "$root/build/dist/tacgrid" .

# drop_in NAME TIERS COMPILER FLAGS...: it gives the README's zone and the signature, on those tiers.
drop_in() {
    local name=$1 unit objects=()
    for unit in tacgrid tacgrid_avx2; do
        objects+=("$name-$unit.o")
        quietly "${@:3}" -O2 -Wall -Wextra -Werror -c "tacgrid/$unit.c" -o "$name-$unit.o"
    done
    cc -I. main.c "${objects[@]}" -o "$name-zone"
    prints_zone "drop-in, $name" "./$name-zone"
    cc -I. tiers.c "${objects[@]}" -o "$name-tiers"
    prints "drop-in, $name, runs $2" "$2" "./$name-tiers"
    cc -I. "$root"/tests/scenario/*.c "${objects[@]}" -o "$name-signature"
    "./$name-signature" "drop-in-$name"
}

case $(uname -m) in
x86_64)
    # This takes SIMDe out of the compiler's sight.
    mkdir without-simde
    find /usr/include -mindepth 1 -maxdepth 1 ! -name simde -exec ln -s {} without-simde \;
    drop_in avx2-without-simde "$every_tier" gcc -DTAC_WITH_AVX2 -nostdinc -isystem without-simde \
        -isystem "without-simde/$(gcc -print-multiarch)" -isystem "$(gcc -print-file-name=include)" &
    drop_in avx2 "$every_tier" clang -DTAC_WITH_AVX2
    # This is also where clang's optimised kernels meet the reference.
    cc -O1 -I. -I"$root/support" "$root"/{tests/compare,support/reference}/*.c avx2-tacgrid*.o -o compare
    compared=$(./compare 100)
    echo "drop-in, clang: comparisons, ${compared//$'\n'/; }"
    ;;
*) drop_in simd128 "$every_tier" cc & ;;
esac
drop_in plain plain: cc -DTAC_NO_SIMDE
wait $!

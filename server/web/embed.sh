#!/bin/sh
# embed.sh TOP FILE...: prints the C source of page_files. Those in web/ keep their paths below it.
# The others are strategies, which make up /strategies.txt: each follows a form feed and its name.
set -eu
cd "$1"
shift
version=$(cat server/web/embed.sh "$@" | cksum | cut -d ' ' -f 1)

# print_bytes COMMAND...: a struct page_bytes of what the command prints.
print_bytes() {
    echo '{(const unsigned char[]){'
    "$@" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $("$@" | wc -c)},"
}

gzipped() {
    "$@" | gzip -9 -n
}

# embed PATH COMMAND...
embed() {
    echo "{\"$1\","
    shift
    print_bytes "$@"
    print_bytes gzipped "$@"
    echo '},'
}

# The index names the files of this version, and they name each other by relative paths.
print_index() {
    sed -E "s,(src|href)=\"([a-z/]+\.(js|css|svg))\",\1=\"v/$version/\2\",g" web/index.html
}

# Without indentation, and with lines of comment left empty, so that the others keep their numbers.
print_module() {
    awk '/^ *\/\*\*/ && !/\*\/./ { block = 1 }
         { sub(/^ +/, ""); print block || /^\/\// ? "" : $0 }
         /\*\// { block = 0 }' "$1"
}

print_strategies() {
    for file; do
        if [ "$file" = "${file#web/}" ]; then
            printf '\f%s\n' "$(basename "$file" .craps)"
            cat "$file"
        fi
    done
}

echo '#include "server/web/page_files.h"'
echo "const char page_version[] = \"$version\";"
echo 'const struct page_file page_files[] = {'
for file; do
    case $file in
    web/index.html) embed /index.html print_index ;;
    web/*.js) embed "${file#web}" print_module "$file" ;;
    web/*) embed "${file#web}" cat "$file" ;;
    esac
done
embed /strategies.txt print_strategies "$@"
echo '{0}};'

#!/bin/sh
# embed.sh TOP FILE...: prints the C source of built_in_strategies.
set -eu
cd "$1"
shift
echo '#include "common/lab/trip/staking.h"'
echo 'const struct built_in_strategy built_in_strategies[] = {'
for file; do
    echo "{\"$(basename "$file" .craps)\","
    sed 's/["?\\]/\\&/g; s/.*/"&\\n"/' "$file"
    echo '},'
done
echo '};'

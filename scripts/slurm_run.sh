#!/bin/bash
# Submits a bingosim run to Slurm: an array with a task for each shard, then a merge.
#
#   scripts/slurm_run.sh SHARDS OUT.csv OPTION...
#   scripts/slurm_run.sh 100 hall.csv --game 75-ball --cards 100 --trials 1e12 --seed 1
#
# The folder must be shared by the nodes. Set BINGOSIM if the command is not on the PATH, and
# SBATCH_OPTIONS for both jobs, such as "--time 60 --cpus-per-task 8". Every task resumes,
# so a requeue, or this same command after a failure, loses nothing and repeats nothing.
set -euo pipefail
bingosim=${BINGOSIM:-bingosim}

case ${1:-} in
--task)
    shards=$2 out=$3 index=$SLURM_ARRAY_TASK_ID
    exec "$bingosim" montecarlo "${@:4}" --shard "$index/$shards" --resume \
        --threads "${SLURM_CPUS_PER_TASK:-1}" --out="$out.shards/$index.csv"
    ;;
--merge)
    shards=$2 out=$3 records=()
    for ((index = 0; index < shards; index++)); do records+=("$out.shards/$index.json"); done
    exec "$bingosim" merge --out="$out" "${@:4}" -- "${records[@]}"
    ;;
esac

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    sed -n '2,9s/^# \{0,1\}//p' "$0" >&2
    exit 2
fi
shards=$1 out=$2 force=
for option in "${@:3}"; do [[ $option == --force ]] && force=--force; done
# A mistake shows here, and not in every task or only at the merge.
"$bingosim" montecarlo "${@:3}" --shard "0/$shards" --threads 1 --out="$out" --dry-run
mkdir -p -- "$out.shards"
logs=${out//%/%%}.shards

read -ra extra <<<"${SBATCH_OPTIONS:-}"
array=$(sbatch --parsable --job-name bingosim --array "0-$((shards - 1))" --requeue \
    --open-mode append --output="$logs/%a.log" "${extra[@]}" "$0" --task "$@")
array=${array%%;*}
merge=$(sbatch --parsable --job-name bingosim-merge --dependency "afterok:$array" \
    --kill-on-invalid-dep yes --output="$logs/merge.log" "${extra[@]}" \
    "$0" --merge "$shards" "$out" $force)
echo "Submitted array $array and merge ${merge%%;*}; logs are in $out.shards"

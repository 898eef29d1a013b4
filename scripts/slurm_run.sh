#!/bin/bash
# Submits a bingosim run to Slurm: an array with a task for each shard, then a merge.
#
#   scripts/slurm_run.sh SHARDS OUT.csv OPTION...
#   scripts/slurm_run.sh 100 hall.csv --game 75-ball --cards 100 --trials 1e12 --seed 1
#
# The folder must be shared by the nodes. Set BINGOSIM if the command is not on the PATH, and
# SBATCH_OPTIONS for both jobs, such as "--time 60 --cpus-per-task 8"; "--array %10" there runs
# ten tasks at a time. Every task resumes, so a requeue, or this same command after a failure,
# loses nothing and repeats nothing.
set -euo pipefail
bingosim=${BINGOSIM:-bingosim}

case ${1:-} in
--task)
    shards=$2 out=$3 index=$SLURM_ARRAY_TASK_ID
    # Slurm sets the first only with --cpus-per-task, and not for --exclusive alone.
    threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
    exec "$bingosim" montecarlo "${@:4}" --shard "$index/$shards" --resume \
        --threads "$threads" --out="$out.shards/$index.csv"
    ;;
--merge)
    shards=$2 out=$3 records=()
    for ((index = 0; index < shards; index++)); do records+=("$out.shards/$index.json"); done
    exec "$bingosim" merge --out="$out" "${@:4}" -- "${records[@]}"
    ;;
esac

refuse() {
    echo "error: $1" >&2
    exit 2
}

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    sed -n '2,10s/^# \{0,1\}//p' "$0" >&2
    exit 2
fi
shards=$1 out=$2
shift 2

# Questions and summaries are about the whole run, so they go to the merge alone.
check=(montecarlo) task=(--task "$shards" "$out") merge=(--merge "$shards" "$out")
while (($#)); do
    words=("$1")
    case $1 in --by | --chance | --mine | --summary) words=("${@:1:2}") ;; esac
    case ${1%%=*} in
    --resume) ;;
    --trace) refuse "a task that resumes cannot --trace; use \`bingosim montecarlo\`" ;;
    --by | --chance | --mine | --summary) check+=("${words[@]}") merge+=("${words[@]}") ;;
    --force) check+=("$1") task+=("$1") merge+=("$1") ;;
    *) check+=("$1") task+=("$1") ;;
    esac
    shift ${#words[@]}
done

# xargs reads quotes as a shell does, but runs and expands nothing.
lines=$(xargs printf '%s\n' <<<"--parsable ${SBATCH_OPTIONS:-}") ||
    refuse "cannot read SBATCH_OPTIONS"
both=() indexes=
while IFS= read -r word; do
    case $word in
    --array | -a) IFS= read -r indexes || refuse "--array in SBATCH_OPTIONS needs a value" ;;
    --array=*) indexes=${word#*=} ;;
    -a[0-9%]*) indexes=${word#-a} ;;
    *) both+=("$word") ;;
    esac
done <<<"$lines"
[[ $indexes == [0-9]* ]] || indexes=0-$((shards - 1))$indexes

# A mistake shows here, and not in every task or only at the merge.
"$bingosim" "${check[@]}" --shard "0/$shards" --threads 1 --out="$out" --dry-run
mkdir -p -- "$out.shards"
logs=${out//%/%%}.shards

# Of two equal options sbatch takes the last, so the user's cannot free the merge from waiting.
array=$(sbatch --job-name bingosim --requeue --open-mode append --output="$logs/%a.log" \
    "${both[@]}" --array "$indexes" "$0" "${task[@]}")
array=${array%%;*}
job=$(sbatch --job-name bingosim-merge --kill-on-invalid-dep yes --output="$logs/merge.log" \
    "${both[@]}" --dependency "afterok:$array" "$0" "${merge[@]}")
echo "Submitted array $array and merge ${job%%;*}; logs are in $out.shards"

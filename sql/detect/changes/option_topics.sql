-- One row per toolkit and varying option whose change is worth listing, with what it is about (NULL for none of the
-- topics). Keys that change by themselves, or that do not touch training, have no row.
-- key: toolkit, key
with keys as (
    select toolkit, key, replace(regexp_replace(key, '^(training|reported)\.', ''), '-', '_') as name
    from (select distinct toolkit, key from varying_options inner join runs using (run_id))
),

-- A toolkit's own word on an option, in its options.yaml, comes before the patterns below.
with_own_topics as (
    select keys.*, min(topic) as own_topic
    from keys
    left join option_globs on keys.toolkit = option_globs.toolkit and keys.key glob option_globs.pattern
    group by all
)

select
    toolkit,
    key,
    case
        when own_topic is not null then nullif(own_topic, 'other')
        when matches_any(name, '^(eval\.|data\.(eval_|valid\.)|valid_|early_stop|beam_|scoring)
            ^params\.(beam|length_pen|coverage_pen|m..imum_decod|num_hyp)
            ^(after|train_steps|train\.(max_step|train_steps))')
            then null
        when matches_any(name, 'track_lr ^lr_ learn(ing)?_rate decay_(method|type|params|step|rate|at) warmup_steps')
            then 'learning_rate'
        when matches_any(name, '(mini|maxi|typical)_batch batch_(size|type) accum bucket_width') then 'batch'
        when matches_any(name, 'precision dtype cost_scaling ^(fp16|use_amp|apex_opt_level|loss_scale)$ ^quant')
            then 'precision'
        when matches_any(name, '^(num_)?devices$ ^sync_ ^multi_node
            ^(cpu|cpu_threads|processes|world_size|gpu_ranks|gpuid|gpus|parallel_mode)$')
            then 'devices'
        when matches_any(name, 'optim ^adam ^adagrad clip grad_norm smoothing average_(decay|every|loss)
            weight_decay ^lambda_
            ^(cost_type|normalization|multi_loss_type)$ gradient_scaling normalize_gradient
            guided_alignment_(cost|weight)')
            then 'optimizer'
        when matches_any(name, '^data($|[._]) ^train_(sets|examples) ^corpus_lines vocab shuffle sample_buffer
            subword seq_length
            ^(bucket_size|tsv|sqlite|sentencepiece|transforms|guided_alignment$|max_length(_crop)?$|no_restore_corpus)
            maximum_(features|labels)_length (caps|case)_every') then 'data'
        when matches_any(name, '^(model\.|transformer|enc|dec|dim_|tied_|share_.*embeddings|embedding)
            ^(layer|rnn_|lora_|position_)
            ^(pretrained_model|bert_|ulr|freeze) dropout hidden_size word_vec_size ^params\.freeze_layers$
            ^(type|task|heads|skip|parameters|model_type|right_left|best_deep|self_attn_type)$')
            then 'model'
    end as what
from with_own_topics
where coalesce(own_topic != 'unlisted', not matches_any(name, '^(version|host|config|save_config|verbose|rate_counts)$
    ^(log|log_(file|level|file_level)|first_epoch|epochs|master_(ip|port))$
    ^(model|model_dir|model_path|save_model|train_from|overwrite)$
    ^(quiet|tensorboard|wandb|mlflow|_) ^(infer|score|inference)\.'))

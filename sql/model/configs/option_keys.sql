-- One row per toolkit and option that losswatch understands, with the setting that it gives.
-- Where a cell names several options, the first that has a value counts. Eole's are OpenNMT-py's under `training.`
-- unless it has a row of its own.
with shared (setting, marian, py, tf) as (
    values
    ('batch_size', 'mini-batch', 'batch_size', 'train.batch_size'),
    ('batch_words', 'mini-batch-words', '', ''),
    ('batch_words_ref', 'mini-batch-words-ref', '', ''),
    ('batch_unit', '', 'batch_type', 'train.batch_type'),
    ('batch_fit', 'mini-batch-fit dynamic-batching', '', ''),
    ('batch_warmup', 'mini-batch-warmup', '', ''),
    ('effective_batch', '', '', 'train.effective_batch_size'),
    ('accumulation', 'optimizer-delay tau', 'accum_count', 'params.gradients_accum'),
    ('accumulation_steps', '', 'accum_steps', ''),
    ('read_ahead', 'maxi-batch', 'bucket_size', 'train.sample_buffer_size'),
    ('workspace', 'workspace', '', ''),
    ('max_length', 'max-length', 'tgt_seq_length', 'train.maximum_labels_length'),
    ('devices', 'num-devices', 'world_size', ''),
    ('device_list', 'devices', 'gpu_ranks gpuid gpus', ''),
    ('master', '', 'master_ip', ''),
    ('cpu_threads', 'cpu-threads', '', ''),
    ('sync_mode', 'sync-sgd', 'parallel_mode', ''),
    ('precision', 'precision', 'model_dtype', 'mixed_precision'),
    ('cost_scaling', 'cost-scaling', '', ''),
    ('optimizer', 'optimizer', 'optim', 'params.optimizer'),
    ('learning_rate', 'learn-rate', 'learning_rate', 'params.learning_rate'),
    ('schedule', 'lr-decay-inv-sqrt', 'decay_method', 'params.decay_type'),
    ('warmup_steps', 'lr-warmup', 'warmup_steps', 'params.decay_params.warmup_steps params.decay_steps'),
    ('decay_factor', 'lr-decay', 'learning_rate_decay', ''),
    ('decay_start', 'lr-decay-start', 'start_decay_steps', 'params.start_decay_steps'),
    ('decay_every', 'lr-decay-freq', 'decay_steps', 'params.decay_step_duration'),
    ('clip_norm', 'clip-norm', 'max_grad_norm', 'params.optimizer_params.clipnorm params.clip_gradients'),
    ('label_smoothing', 'label-smoothing', 'label_smoothing', 'params.label_smoothing'),
    ('dropout', 'transformer-dropout', 'dropout', 'params.dropout'),
    ('rnn_dropout', 'dropout-rnn', '', ''),
    ('architecture', 'type', 'decoder_type', 'model_type'),
    ('layers', 'enc-depth', 'layers enc_layers', ''),
    ('decoder_layers', 'dec-depth', 'layers dec_layers', ''),
    ('width', 'dim-emb', 'hidden_size rnn_size dec_hid_size dec_rnn_size', 'params.decay_params.model_dim'),
    ('rnn_width', 'dim-rnn', '', ''),
    ('heads', 'transformer-heads', 'heads', ''),
    ('ffn_width', 'transformer-dim-ffn', 'transformer_ff', ''),
    ('src_vocab_size', 'dim-vocabs', 'src_vocab_size', ''),
    ('tgt_vocab_size', 'dim-vocabs', 'tgt_vocab_size', ''),
    ('src_vocab', 'vocabs', 'src_vocab', 'data.source_vocabulary data.source_words_vocabulary'),
    ('tgt_vocab', 'vocabs', 'tgt_vocab', 'data.target_vocabulary data.target_words_vocabulary'),
    ('train_data', 'train-sets', 'data', 'data.train_features_file'),
    ('valid_data', 'valid-sets', 'data.valid.path_src data.valid.path_txt', 'data.eval_features_file'),
    ('valid_metrics', 'valid-metrics', 'valid_metrics', 'eval.scorers eval.external_evaluators'),
    ('valid_script', 'valid-script-path', '', ''),
    ('max_steps', 'after-batches', 'train_steps', 'train.max_step train.train_steps'),
    ('stop_after', 'after', '', ''),
    ('valid_every', 'valid-freq', 'valid_steps', 'eval.steps'),
    ('save_every', 'save-freq', 'save_checkpoint_steps', 'train.save_checkpoints_steps'),
    ('report_every', 'disp-freq', 'report_every', 'train.save_summary_steps'),
    ('early_stopping', 'early-stopping', 'early_stopping', 'eval.early_stopping.steps'),
    ('early_stopping_on', 'early-stopping-on', 'early_stopping_criteria', 'eval.early_stopping.metric'),
    ('seed', 'seed', 'seed', ''),
    ('model_path', 'model', 'save_model', 'model_dir'),
    ('checkpoint', 'pretrained-model', 'train_from', ''),
    ('reset_optimizer', 'no-optimizer-reload', 'reset_optim', ''),
    ('adapters', '', 'lora_layers', ''),
    ('workers', 'data-threads', 'num_workers', ''),
    ('log_file', 'log', 'log_file', ''),
    ('cost_type', 'cost-type', 'normalization', 'params.average_loss_in_time'),
    ('label_counts', 'disp-label-counts', '', ''),
    -- The next two only tell generations of a toolkit apart.
    ('since_marian_1_11', 'gradient-norm-average-window', '', ''),
    ('before_tf_2', '', '',
        'data.source_words_vocabulary data.target_words_vocabulary train.train_steps eval.eval_delay')
),

eole (setting, keys) as (
    values
    ('precision', 'training.compute_dtype training.model_dtype'),
    ('model_path', 'training.model_path'),
    ('max_length', 'transforms_configs.filtertoolong.tgt_seq_length'),
    ('architecture', 'model.architecture model.decoder.decoder_type'),
    ('layers', 'model.layers model.encoder.layers'),
    ('decoder_layers', 'model.layers model.decoder.layers'),
    ('width', 'model.hidden_size model.decoder.hidden_size'),
    ('heads', 'model.heads model.decoder.heads'),
    ('ffn_width', 'model.transformer_ff model.decoder.transformer_ff')
),

cells as (
    select
        setting,
        unnest(['marian', 'opennmt-py', 'opennmt-tf', 'eole']) as toolkit,
        unnest([
            marian, py, tf,
            case
                when eole.keys is not null then eole.keys
                when regexp_matches(py, '^$|vocab|^(data|valid_metrics|report_every|seed|log_file)') then py
                else 'training.' || replace(py, ' ', ' training.')
            end
        ]) as keys
    from shared
    left join eole using (setting)
)

select toolkit, setting, unnest(names) as key, unnest(range(len(names))) as preference
from (select toolkit, setting, string_split(keys, ' ') as names from cells where keys != '')

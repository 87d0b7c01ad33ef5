-- One row per default value. A preset is a set of defaults that applies under a condition, which `config` tests.
-- Where two presets set one option, the lower in this list wins. Options that no setting or rule reads are left out.
-- materialized: view
with presets (position, names, options) as (
    values
    (1, ['marian'],
        'mini-batch=64 mini-batch-words=0 mini-batch-fit=false mini-batch-warmup=0 maxi-batch=100 max-length=50
        optimizer-delay=1 devices=0 cpu-threads=0 sync-sgd=false precision=["float32", "float32"] optimizer=adam
        learn-rate=0.0001 lr-warmup=0 lr-decay-inv-sqrt=0 lr-decay=0 clip-norm=1 label-smoothing=0 type=amun
        transformer-dropout=0 dropout-rnn=0 enc-depth=1 dec-depth=1 dim-emb=512 dim-rnn=1024 transformer-heads=8
        transformer-dim-ffn=2048 valid-metrics=cross-entropy valid-freq=10000 save-freq=10000 disp-freq=1000
        early-stopping=10 early-stopping-on=first after-batches=0 seed=0'),
    (2, ['marian fp16'], 'precision=["float16", "float32"] cost-scaling=[8, 10000, 1, 8]'),
    (3, ['marian best-deep', 'marian transformer-base', 'marian transformer-big'],
        'learn-rate=0.0003 cost-type=ce-mean-words lr-decay-inv-sqrt=16000 label-smoothing=0.1 clip-norm=0
        sync-sgd=true exponential-smoothing=0.0001 mini-batch-fit=true mini-batch=1000 maxi-batch=1000'),
    (4, ['marian best-deep'], 'type=s2s enc-depth=4 dec-depth=4'),
    (5, ['marian transformer-base', 'marian transformer-big'],
        'type=transformer enc-depth=6 dec-depth=6 transformer-dropout=0.1 lr-warmup=16000 max-length=100
        workspace=9500'),
    (6, ['marian transformer-big'],
        'dim-emb=1024 transformer-dim-ffn=4096 transformer-heads=16 learn-rate=0.0002 lr-warmup=8000
        lr-decay-inv-sqrt=8000 workspace=13000'),
    (1, ['opennmt-py', 'eole'], 'report_every=50 seed=-1'),
    (1, ['opennmt-py training', 'eole training'],
        'batch_size=64 batch_type=sents normalization=sents accum_count=1 accum_steps=0 world_size=1 train_steps=100000
        valid_steps=10000 save_checkpoint_steps=5000 early_stopping=0 label_smoothing=0 dropout=0.3 reset_optim=none'),
    (1, ['opennmt-py optimizer', 'eole optimizer'],
        'optim=sgd learning_rate=1 decay_method=none learning_rate_decay=0.5 start_decay_steps=50000 decay_steps=10000
        warmup_steps=4000 max_grad_norm=5'),
    (1, ['opennmt-py'], 'model_dtype=fp32'),
    (1, ['opennmt-py model'],
        'decoder_type=rnn enc_layers=2 dec_layers=2 dec_hid_size=500 heads=8 transformer_ff=2048'),
    (1, ['eole training'], 'compute_dtype=fp32'),
    (1, ['opennmt-tf'], 'train.save_summary_steps=100'),
    (1, ['opennmt-tf 2'], 'train.save_checkpoints_steps=5000 eval.steps=5000'),
    (1, ['opennmt-tf fallback'], 'train.batch_type=examples params.label_smoothing=0'),
    (2, ['opennmt-tf transformer', 'opennmt-tf rnn'], 'train.sample_buffer_size=-1 train.max_step=500000'),
    (3, ['opennmt-tf transformer'],
        'train.batch_size=3072 train.batch_type=tokens train.effective_batch_size=25000
        train.maximum_features_length=100
        train.maximum_labels_length=100 params.optimizer=LazyAdam params.learning_rate=2 params.decay_type=NoamDecay
        params.decay_params.warmup_steps=8000 params.label_smoothing=0.1 params.average_loss_in_time=true'),
    (4, ['opennmt-tf width 512'], 'params.decay_params.model_dim=512'),
    (4, ['opennmt-tf width 1024'], 'params.decay_params.model_dim=1024'),
    (4, ['opennmt-tf width 64'], 'params.decay_params.model_dim=64'),
    (3, ['opennmt-tf rnn'],
        'train.batch_size=64 train.maximum_features_length=80 train.maximum_labels_length=80 params.optimizer=Adam
        params.learning_rate=0.0002')
),

assignments as (
    select position, unnest(names) as preset, regexp_extract_all(options, '\S+=(\[.*?\]|\S+)') as pairs
    from presets
)

select
    position,
    preset,
    if(starts_with(preset, 'eole '), 'training.', '') || split_part(pair, '=', 1) as key,
    split_part(pair, '=', 2) as value
from (select position, preset, unnest(pairs) as pair from assignments)

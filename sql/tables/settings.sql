-- One row per attempt with its hyperparameters, named alike across toolkits. `config` has every option as written.
create table settings (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt.
    toolkit varchar,  -- The trainer.
    batch_size bigint,  -- OpenNMT: one micro-batch on one device. Marian: the batch that it splits over devices and
        -- delay; NULL when fitted to memory.
    batch_unit varchar,  -- What batch_size and nominal_batch count: tokens or sentences.
    accumulation integer,  -- Micro-batches per device in one update, when the attempt begins.
    devices integer,  -- Devices, over all processes.
    nominal_batch bigint,  -- Size of one update by the settings. Real token batches are smaller, since padding counts
        -- here.
    batch_fitted boolean,  -- True under Marian's mini-batch-fit, where workspace decides the batch.
    max_length bigint,  -- Longest target sentence kept for training, in tokens.
    sync_mode varchar,  -- synchronous, asynchronous or single_device. For Marian, its graph group.
    on_cpu boolean,  -- True if it trained without a GPU.
    optimizer varchar,  -- In lower case: adam, sgd, lazyadam, ...
    learning_rate double,  -- As configured. Under the noam and rsqrt schedules this is a scale, not a rate.
    peak_learning_rate double,  -- The highest rate that the schedule reaches, which compares across schedules.
    schedule varchar,  -- constant, step_decay, inverse_sqrt, noam, noam_step_decay, rsqrt, cosine, or the toolkit's own
        -- name.
    warmup_steps bigint,  -- Updates of warm-up. 0 for none, NULL if counted in labels.
    clip_norm double,  -- Gradient norm limit. 0 for none.
    label_smoothing double,  -- Label smoothing.
    dropout double,  -- The main dropout rate, when training begins.
    precision varchar,  -- fp32, fp16 or bf16.
    architecture varchar,  -- transformer, rnn, or the toolkit's own name.
    layers bigint,  -- Encoder layers.
    decoder_layers bigint,  -- Decoder layers.
    width bigint,  -- Model dimension, or an RNN's hidden size.
    heads bigint,  -- Attention heads of a Transformer.
    ffn_width bigint,  -- Feed-forward size of a Transformer.
    src_vocab_size bigint,  -- Entries in the source vocabulary.
    tgt_vocab_size bigint,  -- Entries in the target vocabulary.
    parameters bigint,  -- Model parameters.
    train_examples bigint,  -- Examples in one pass over the training data, where the log counts them.
    max_steps bigint,  -- The update at which training is set to end. NULL if none is set.
    valid_every bigint,  -- Updates between validations.
    save_every bigint,  -- Updates between checkpoints.
    report_every bigint,  -- Updates between progress lines.
    early_stopping bigint,  -- Validations without a gain before training stops. NULL if off.
    seed bigint,  -- Random seed. NULL if none is fixed.
    train_data varchar,  -- The training files as configured: Marian's train-sets, or OpenNMT's source side. Several are
        -- JSON.
    valid_data varchar,  -- The validation files, likewise.
    cost_type varchar,  -- Marian's cost-type.
    loss_unit varchar  -- What the printed training loss is averaged over: token, sentence or update.
);

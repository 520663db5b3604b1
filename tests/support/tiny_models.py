"""Checkpoints with random weights, small enough to build in a test."""

SIZES = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}
BERT_SIZES = {**SIZES, "intermediate_size": 16, "max_position_embeddings": 40}
WORDS = ["<s>", "<pad>", "</s>", "<unk>", *"abcdefgh"]


def tiny_model(folder, kind, longest=None, head="AutoModel", **sizes):
    """Its words are the letters a to h."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    inner = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "<unk>"))
    inner.pre_tokenizer = pre_tokenizers.Whitespace()
    inner.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner, model_max_length=longest, bos_token="<s>", **special
    ).save_pretrained(folder)
    torch.manual_seed(0)
    if "text_config" not in sizes:
        sizes["vocab_size"] = len(WORDS)
    config = transformers.AutoConfig.for_model(kind, **sizes)
    model = getattr(transformers, head).from_config(config)
    for name, weights in model.named_parameters():
        if "norm" in name.lower():  # As after training. Untrained, these change no cosine.
            torch.nn.init.uniform_(weights, 0.1, 2)
    model.save_pretrained(folder)
    return str(folder)

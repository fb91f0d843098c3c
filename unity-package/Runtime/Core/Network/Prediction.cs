namespace Attune
{
    /// <summary>What a client did ahead of its server.</summary>
    public readonly struct Prediction
    {
        /// <summary>Send it with the request, for <see cref="Peer.ResolvePrediction"/>. 0 is a refusal.</summary>
        public readonly uint Key;

        public readonly Outcome Outcome;

        internal Prediction(uint key, uint outcome)
        {
            Key = key;
            Outcome = (Outcome)outcome;
        }

        public bool Succeeded => Outcome.Succeeded();
    }
}
